/** Says what became of every sentence of a subject. */
import type { Subject } from "../project/subject.js";
import { compareWording } from "../prose/compare.js";
import { kindOfSentence } from "../prose/kinds.js";
import { nearestLeadIn } from "../prose/lead-ins.js";
import type { Signal } from "../prose/signals.js";
import { union, without } from "../prose/words.js";
import { Passages } from "./absorbed.js";
import { copiesOutsideProse, type Copy } from "./outside-prose.js";
import { pairExact } from "./pair-exact.js";
import { pairSimilar } from "./pair-similar.js";
import { Pairing } from "./pairing.js";
import { withRenames } from "./renames.js";
import { Restatements } from "./restated.js";
import type { PlacedSentence, SentenceChange } from "./sentence-change.js";
import {
  changedFiles,
  isCutOff,
  isSameLeadIn,
  isSameText,
  statementsOf,
  wordingOf,
  type Statement,
} from "./statements.js";
import { wordsIn } from "./word-index.js";

interface Outcome extends Pick<SentenceChange, "fate" | "signals" | "after"> {
  /** Whether a rule that fared so has surely been lost. */
  readonly isLoss: boolean;
}

const GONE = { fate: "gone", signals: [], after: [] } as const;

const placed = ({ file, document, sentence }: Statement): PlacedSentence => ({
  file,
  at: document.at(sentence),
  text: sentence.text,
  leadIn: nearestLeadIn(sentence),
});

/**
 * Whether words were mostly just taken out, or just put in. In a sentence that was written anew,
 * a missing word is as likely to have been paraphrased as lost.
 */
function isEdit(old: Statement, successors: readonly Statement[]): boolean {
  const [was, now] = [wordsIn(old), union(...successors.map(wordsIn))];
  const shared = was.size - without(was, now).size;
  return shared >= 0.8 * was.size || shared >= 0.6 * now.size;
}

function compare(was: Subject | undefined, is: Subject | undefined): SentenceChange[] {
  const files = changedFiles(was, is);
  const pairing = new Pairing(statementsOf(files.before), statementsOf(files.after));
  pairExact(pairing);
  const copyOf = copiesOutsideProse(files.before, files.after);
  pairSimilar(pairing, (old) => copyOf(old.sentence) !== undefined);
  const leadIns = new Set(pairing.before.map(({ sentence }) => sentence.leadIn));

  /** What its new places take from a sentence, whatever its words. */
  function placeSignals(old: Statement, places: readonly Omit<Copy, "at">[]): Signal[] {
    const signals: Signal[] = [];
    if (old.isLive && places.every(({ isLive }) => !isLive)) signals.push("inactive");
    const isStranded = places.every(({ file }) => file !== old.file && isCutOff(is, file));
    if (isStranded && !isCutOff(was, old.file)) signals.push("unreachable");
    return signals;
  }

  let passages: Passages | undefined;
  const passagesOf = (subject: Subject): Passages => (passages ??= new Passages(subject));

  /** Undefined unless another passage says what the rule said, with no sure difference. */
  function absorbed(old: Statement): Outcome | undefined {
    if (!is || kindOfSentence(old.sentence) === "prose") return undefined;
    const passage = passagesOf(is).absorbing(old);
    if (passage.length === 0) return undefined;
    if (compareWording(wordingOf(old), passage.map(wordingOf)).isSure) return undefined;
    const isCopy = passage.some((now) => now.file !== old.file && isSameText(old, now));
    return {
      fate: isCopy ? "moved" : "reworded",
      signals: [],
      after: passage.map(placed),
      isLoss: false,
    };
  }

  /** A part that seems lost may have gone into the next sentence. */
  function withRest(old: Statement, successors: readonly Statement[]): readonly Statement[] {
    const { signals } = compareWording(wordingOf(old), successors.map(wordingOf));
    if (!is || signals.length === 0) return successors;
    return [...successors, ...passagesOf(is).beside(old, successors)];
  }

  /** Undefined when it stands as it did. */
  function outcomeOf(old: Statement): Outcome | undefined {
    const successors = pairing.successorsOf(old);
    const [now] = successors;
    const copy = now ? undefined : copyOf(old.sentence);
    if (copy) {
      const signals = placeSignals(old, [copy]);
      const after = [{ file: copy.file, at: copy.at, text: old.sentence.text }];
      return { fate: "moved", signals, after, isLoss: signals.length > 0 };
    }
    if (!now) return absorbed(old) ?? { ...GONE, isLoss: !files.hasUnreadable };
    const isSame = isSameText(old, now) && isSameLeadIn(old, now);
    if (isSame && now.file === old.file && now.isLive === old.isLive) return undefined;
    const ofPlace = placeSignals(old, successors);
    const after = successors.map(placed);
    if (isSame) return { fate: "moved", signals: ofPlace, after, isLoss: ofPlace.length > 0 };
    const parts = withRest(old, successors);
    const { signals, isSure } = compareWording(wordingOf(old), parts.map(wordingOf));
    return {
      fate: "reworded",
      signals: [...signals, ...ofPlace],
      after: parts.map(placed),
      isLoss: (isSure && isEdit(old, parts)) || ofPlace.length > 0,
    };
  }

  let restatements: Restatements | undefined;
  function isStillStated(old: Statement, subject: Subject): boolean {
    // A bare "Never:" is judged through its items.
    if (wordsIn(old).size < 3 && leadIns.has(old.sentence)) return true;
    return (restatements ??= new Restatements(pairing, subject)).has(old);
  }

  const changes: SentenceChange[] = [];
  for (const old of pairing.before) {
    const outcome = outcomeOf(old);
    if (!outcome) continue;
    const { isLoss, ...rest } = outcome;
    const kind = kindOfSentence(old.sentence);
    const isLostGuard =
      isLoss && kind === "guard" && old.isLive && is !== undefined && !isStillStated(old, is);
    changes.push({ kind, ...rest, before: placed(old), isLostGuard });
  }
  for (const now of pairing.unpairedAfter) {
    const kind = kindOfSentence(now.sentence);
    changes.push({ kind, fate: "added", signals: [], after: [placed(now)], isLostGuard: false });
  }
  return withRenames(changes);
}

const known = new WeakMap<Subject, WeakMap<Subject, SentenceChange[]>>();

/**
 * The sentences of the base that changed, in their order, and then the added ones.
 * @param before Undefined when the subject is new.
 * @param after Undefined when it was deleted.
 */
export function sentenceChanges(
  before: Subject | undefined,
  after: Subject | undefined,
): SentenceChange[] {
  if (!before || !after) return compare(before, after);
  let byAfter = known.get(before);
  if (!byAfter) known.set(before, (byAfter = new WeakMap()));
  let changes = byAfter.get(after);
  if (!changes) byAfter.set(after, (changes = compare(before, after)));
  return changes;
}
