/** What a change did to the words of each passage of a subject: the comparison, with the signals to read it by. */
import { isGuard } from "../passages/guard.js";
import type { Passage } from "../passages/passages.js";
import { isReachable } from "../project/reachable.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { differsInCode, excerptOf } from "../prose/code.js";
import { compareWording } from "../prose/compare.js";
import { hasGuardWord, isForeignGuard } from "../prose/guards.js";
import { leadInKeyOf, nearestLeadIn } from "../passages/lead-ins.js";
import type { Signal } from "../prose/signals.js";
import { union, without } from "../prose/words.js";
import { lazy } from "../text/lazy.js";
import { oneLine } from "../text/messages.js";
import {
  allOf,
  comparisonOf,
  isLive,
  sentencesOf,
  type SubjectComparison,
} from "../follow/comparison.js";
import { soleReplacement, withRepeatedRenames } from "./renames.js";
import { restatementTest } from "./restated.js";
import { kindOf, type PlacedSentence, type SentenceChange } from "./sentence-change.js";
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
  if (!isProse(old) || oneLine(old.key) !== oneLine(now.key)) return false;
  return !differsInCode(excerptOf(old.document, old), excerptOf(now.document, now));
}

const isCutOff = (subject: Subject | undefined, file: string): boolean =>
  subject instanceof Skill && !isReachable(subject, file);

/** A model follows a heading as it does a sentence. */
const isProse = ({ form }: Passage): boolean => form === "sentence" || form === "heading";

const isAkin = (old: Passage, now: Passage): boolean =>
  old.form === now.form || (isProse(old) && isProse(now));

/** Most headings only name a topic, and "Never" alone is judged through its items. */
const isStatement = ({ form, prose, words }: Passage): boolean =>
  form === "sentence" || (form === "heading" && words.size > 1 && hasGuardWord(prose));

/** Signals read English. A guard by its place or mark has no word to tell its language by. */
const isForeign = (passage: Passage): boolean =>
  isForeignGuard(passage) ||
  (!hasGuardWord(passage.prose) && /[^\P{L}a-z]/iu.test(passage.prose) && isGuard(passage));

const withoutMarks = ({ text }: Passage): string => text.replace(/[\p{So}\ufe0f]/gu, "").trim();

/** Without those of another form that only took up its words. */
export const heirsOf = (comparison: SubjectComparison, old: Passage): Passage[] =>
  comparison.successorsOf(old).filter((now) => isAkin(old, now));

export function placed(comparison: SubjectComparison, passage: Passage): PlacedSentence {
  const { document, field } = passage;
  const text = field === undefined ? passage.text : `${field}: ${passage.text}`;
  const file = comparison.fileOf(passage);
  return { file, at: document.at(passage), text, leadIn: nearestLeadIn(passage), passage };
}

class Reading {
  readonly #shelfOf = lazy(() => shelfSearch(this.comparison));
  readonly #isRestated = lazy(() => restatementTest(this.comparison));
  readonly #leadIns = lazy(
    () => new Set(sentencesOf(this.comparison.changed.before).map(({ leadIn }) => leadIn)),
  );

  constructor(private readonly comparison: SubjectComparison) {}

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
    const shelf = isProse(old) && this.#shelfOf()(old);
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
    const successors = heirsOf(comparison, old);
    const [now] = successors;
    if (!now) return this.#outOfProse(old);
    const keepsWords = isSameText(old, now);
    const isSame = keepsWords && (old.form !== "sentence" || leadInKeyOf(old) === leadInKeyOf(now));
    const isInPlace =
      comparison.fileOf(now) === comparison.fileOf(old) &&
      now.form === old.form &&
      isLive(now) === isLive(old);
    if (isSame && isInPlace) return undefined;
    const after = successors.map((each) => placed(comparison, each));
    const ofPlace = this.#placeSignals(old, after, successors.some(isLive));
    if (isSame) return { fate: "moved", signals: ofPlace, after, isLoss: ofPlace.length > 0 };
    const isUnguarded = !keepsWords && !successors.some(isGuard);
    if (!isStatement(old) || isForeign(old)) {
      const isLoss = ofPlace.length > 0 || isUnguarded;
      return { fate: "reworded", signals: ofPlace, after, isLoss };
    }
    const wording = compareWording(old, successors);
    const signals = [...wording.signals, ...ofPlace];
    // A renamed heading is one change, and not one for each item that it leads in.
    const isUnderHeading = [old, now].every(({ leadIn }) => leadIn?.form === "heading");
    if (keepsWords && isInPlace && isUnderHeading && signals.length === 0) return undefined;
    // A replacement that has a signal is never folded away, however often it was made.
    const mayFold = signals.length === 0 && successors.length === 1 && old.form === "sentence";
    const isUnmarked =
      isUnguarded && !hasGuardWord(old.prose) && withoutMarks(old) === withoutMarks(now);
    return {
      fate: "reworded",
      signals,
      after,
      rename: mayFold ? soleReplacement(old, now) : undefined,
      isLoss: (wording.isSure && isEdit(old, successors)) || isUnmarked || ofPlace.length > 0,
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
    const kind = kindOf(old);
    const isWeakened = isLoss && kind === "guard" && isStatement(old) && isLive(old);
    const isLostGuard = isWeakened && this.comparison.is !== undefined && !this.#isStillStated(old);
    return { form: old.form, kind, ...rest, before: placed(this.comparison, old), isLostGuard };
  }

  additionOf(now: Passage): SentenceChange | undefined {
    if (this.comparison.sourcesOf(now).some((old) => isAkin(old, now))) return undefined;
    const [kind, after] = [kindOf(now), [placed(this.comparison, now)]];
    return { form: now.form, kind, fate: "added", signals: [], after, isLostGuard: false };
  }
}

/** The passages of the base that changed, in their order, and then the added ones. */
export function wordingChanges(comparison: SubjectComparison): SentenceChange[] {
  const reading = new Reading(comparison);
  const { before, after } = comparison.changed;
  return withRepeatedRenames([
    ...allOf(before).flatMap((old) => reading.changeTo(old) ?? []),
    ...allOf(after).flatMap((now) => reading.additionOf(now) ?? []),
  ]);
}

const ofSentences = (comparison: SubjectComparison): SentenceChange[] =>
  comparison
    .once(wordingChanges)
    .filter(({ form, isLostGuard }) => form === "sentence" || isLostGuard);

/**
 * The changes that a gate looks at: those to sentences, and to a heading that is a lost guard.
 * @param before Undefined when the subject is new.
 * @param after Undefined when it was deleted.
 */
export const sentenceChanges = (
  before: Subject | undefined,
  after: Subject | undefined,
): SentenceChange[] => comparisonOf(before, after).once(ofSentences);
