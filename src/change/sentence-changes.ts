/** What a change did to each sentence of a subject: the comparison, with the signals to read it by. */
import { leadInKeyOf } from "../compare/exact.js";
import type { Passage } from "../passages/passages.js";
import { isReachable } from "../project/reachable.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { differsInCode, excerptOf } from "../prose/code.js";
import { compareWording } from "../prose/compare.js";
import { kindOfSentence } from "../prose/kinds.js";
import { nearestLeadIn } from "../passages/lead-ins.js";
import type { Signal } from "../prose/signals.js";
import { union, without } from "../prose/words.js";
import { lazy } from "../text/lazy.js";
import { oneLine } from "../text/messages.js";
import { comparisonOf, isLive, sentencesOf, type SubjectComparison } from "../follow/comparison.js";
import { soleReplacement, withRepeatedRenames } from "./renames.js";
import { restatementTest } from "./restated.js";
import type { PlacedSentence, SentenceChange } from "./sentence-change.js";
import { shelfSearch } from "./shelved.js";

interface Outcome extends Pick<SentenceChange, "fate" | "signals" | "after" | "rename"> {
  /** Whether a rule that fared so has surely been lost. */
  readonly isLoss: boolean;
}

/**
 * Whether words were mostly just taken out, or just put in. In a sentence that was written anew,
 * a missing word is as likely to have been paraphrased as lost.
 */
function isEdit({ words: was }: Passage, successors: readonly Passage[]): boolean {
  const now = union(...successors.map(({ words }) => words));
  const shared = was.size - without(was, now).size;
  return shared >= 0.8 * was.size || shared >= 0.6 * now.size;
}

/** A key keeps each space of code, but a line break there may stand for several. */
function isSameText(old: Passage, now: Passage): boolean {
  if (old.key === now.key) return true;
  if (oneLine(old.key) !== oneLine(now.key)) return false;
  return !differsInCode(excerptOf(old.document, old), excerptOf(now.document, now));
}

const isCutOff = (subject: Subject | undefined, file: string): boolean =>
  subject instanceof Skill && !isReachable(subject, file);

/** A model follows a heading as it does a sentence. */
const isProse = ({ form }: Passage): boolean => form === "sentence" || form === "heading";

class Reading {
  readonly #shelfOf = lazy(() => shelfSearch(this.comparison));
  readonly #isRestated = lazy(() => restatementTest(this.comparison));
  readonly #leadIns = lazy(
    () => new Set(sentencesOf(this.comparison.changed.before).map(({ leadIn }) => leadIn)),
  );

  constructor(private readonly comparison: SubjectComparison) {}

  #placed(sentence: Passage): PlacedSentence {
    const { document, text } = sentence;
    const file = this.comparison.fileOf(sentence);
    return { file, at: document.at(sentence), text, leadIn: nearestLeadIn(sentence) };
  }

  /** What its new places take from a sentence, whatever its words. */
  #placeSignals(old: Passage, after: readonly PlacedSentence[], isInForce: boolean): Signal[] {
    const { was, is } = this.comparison;
    const oldFile = this.comparison.fileOf(old);
    const signals: Signal[] = isLive(old) && !isInForce ? ["inactive"] : [];
    const isStranded = after.every(({ file }) => file !== oldFile && isCutOff(is, file));
    if (isStranded && !isCutOff(was, oldFile)) signals.push("unreachable");
    return signals;
  }

  #outOfProse(old: Passage): Outcome {
    const { comparison } = this;
    const shelf = this.#shelfOf()(old);
    if (!shelf) return { fate: "gone", signals: [], after: [], isLoss: !comparison.hasUnreadable };
    const after = [
      { file: comparison.fileOf(shelf), at: shelf.document.at(shelf), text: old.text },
    ];
    const signals = this.#placeSignals(old, after, false);
    return { fate: "moved", signals, after, isLoss: signals.length > 0 };
  }

  /** Undefined when it stands as it did. */
  #outcomeOf(old: Passage): Outcome | undefined {
    const { comparison } = this;
    const successors = comparison.successorsOf(old).filter(isProse);
    const [now] = successors;
    if (!now) return this.#outOfProse(old);
    const isSame = isSameText(old, now) && leadInKeyOf(old) === leadInKeyOf(now);
    const isInPlace =
      comparison.fileOf(now) === comparison.fileOf(old) &&
      now.form === old.form &&
      isLive(now) === isLive(old);
    if (isSame && isInPlace) return undefined;
    const after = successors.map((each) => this.#placed(each));
    const ofPlace = this.#placeSignals(old, after, successors.some(isLive));
    if (isSame) return { fate: "moved", signals: ofPlace, after, isLoss: ofPlace.length > 0 };
    const wording = compareWording(old, successors);
    const signals = [...wording.signals, ...ofPlace];
    // A replacement that has a signal is never folded away, however often it was made.
    const mayFold = signals.length === 0 && successors.length === 1;
    return {
      fate: "reworded",
      signals,
      after,
      rename: mayFold ? soleReplacement(old, now) : undefined,
      isLoss: (wording.isSure && isEdit(old, successors)) || ofPlace.length > 0,
    };
  }

  #isStillStated(guard: Passage): boolean {
    // A bare "Never:" is judged through its items.
    return (guard.words.size < 3 && this.#leadIns().has(guard)) || this.#isRestated()(guard);
  }

  changeTo(old: Passage): SentenceChange | undefined {
    const outcome = this.#outcomeOf(old);
    if (!outcome) return undefined;
    const { isLoss, ...rest } = outcome;
    const kind = kindOfSentence(old);
    const isWeakened = isLoss && kind === "guard" && isLive(old);
    const isLostGuard = isWeakened && this.comparison.is !== undefined && !this.#isStillStated(old);
    return { kind, ...rest, before: this.#placed(old), isLostGuard };
  }

  additionOf(now: Passage): SentenceChange | undefined {
    if (this.comparison.sourcesOf(now).some(({ form }) => form === "sentence")) return undefined;
    const [kind, after] = [kindOfSentence(now), [this.#placed(now)]];
    return { kind, fate: "added", signals: [], after, isLostGuard: false };
  }
}

function changesIn(comparison: SubjectComparison): SentenceChange[] {
  const reading = new Reading(comparison);
  const { before, after } = comparison.changed;
  return withRepeatedRenames([
    ...sentencesOf(before).flatMap((old) => reading.changeTo(old) ?? []),
    ...sentencesOf(after).flatMap((now) => reading.additionOf(now) ?? []),
  ]);
}

/**
 * The sentences of the base that changed, in their order, and then the added ones.
 * @param before Undefined when the subject is new.
 * @param after Undefined when it was deleted.
 */
export const sentenceChanges = (
  before: Subject | undefined,
  after: Subject | undefined,
): SentenceChange[] => comparisonOf(before, after).once(changesIn);
