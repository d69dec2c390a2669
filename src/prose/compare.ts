/** The one comparison of a sentence before and after a change. Each signal is found in comparison/. */
import { numberChanges } from "./comparison/amounts.js";
import {
  governs,
  isOwnOrder,
  labelChanges,
  prepositionChanges,
  withLeadIn,
} from "./comparison/lead-in.js";
import { clauseChanges } from "./comparison/losses.js";
import { faint, shareIn, type Difference } from "./comparison/overlap.js";
import { forceChanges, negationChanges } from "./comparison/polarity.js";
import { rewriteChanges } from "./comparison/rewrite.js";
import { conditionChanges, exceptionChanges } from "./comparison/scope.js";
import { isGuard, type Statement } from "./comparison/statement.js";
import { masked, read, type Wording } from "./comparison/wording.js";
import { SIGNALS, type Signal } from "./signals.js";
import { TRIVIAL_WORDS } from "./vocabulary.js";

export type { Wording };

export interface Comparison {
  readonly signals: Signal[];
  /** Whether a signal is one that `removed-guard` can stand behind. */
  readonly isSure: boolean;
  /** Whether something may have been lost, though it may be too unlikely for a signal. */
  readonly isDoubtful: boolean;
}

const CHECKS = [
  negationChanges,
  forceChanges,
  conditionChanges,
  exceptionChanges,
  numberChanges,
  clauseChanges,
];

const check = (old: Statement, now: Statement): Difference[] =>
  CHECKS.flatMap((changes) => changes(old, now));

const isOfStance = ({ signal }: Difference): boolean => signal === "force" || signal === "negation";

function differencesOf(before: Wording, after: readonly Wording[]): Difference[] {
  const [old, now] = [read([masked(before)]), read(after.map(masked))];
  const alone = check(old, now);
  if (after.some(({ leadIn }) => differsOnlyInTrivia(leadIn ?? "", before.leadIn ?? "")))
    return alone;

  if (isOwnOrder(before) && after.every(isOwnOrder)) return alone;

  // Words may have moved between a sentence and its lead-in, so each signal must hold for both.
  const [wholeOld, wholeNow] = [read([withLeadIn(before)]), read(after.map(withLeadIn))];
  const whole = check(wholeOld, wholeNow);
  const agreed = alone.flatMap((own) => {
    const same = whole.filter(({ signal }) => signal === own.signal);
    if (same.length === 0) return [];
    return same.some(isSignal) ? own : faint(own);
  });
  // A rewritten sentence usually gets a rewritten lead-in, which then says nothing more.
  const isClose =
    Math.min(shareIn(old.content, now.content), shareIn(now.content, old.content)) >= 0.7;
  if (!isClose) return agreed;
  // What went with the lead-in is a condition, and no clause of the sentence.
  const ofLeadIn = whole.filter(({ signal }) => signal !== "clause");
  const isGoverned = [before, ...after].some(governs);
  return [
    ...agreed,
    ...ofLeadIn.map((one) => (isGoverned || isOfStance(one) ? one : faint(one))),
    ...prepositionChanges(before, wholeNow, after[0]?.heading),
    ...after.flatMap((wording) => prepositionChanges(wording, wholeOld, before.heading)),
    ...after.flatMap((wording) => labelChanges(before, wording, wholeNow)),
    ...after.flatMap((wording) => labelChanges(wording, before, wholeOld)),
  ];
}

/** A cell or an item with no guard word and no full stop. It is often a topic, and no order. */
const isFragment = (wording: Wording): boolean =>
  !/[.!。]\W*$/.test(wording.text) && !read([withLeadIn(wording)]).parts.some(isGuard);

/** Whether most of a fragment's words went, as when a list of topics was written anew. */
function isReplacedFragment(before: Wording, now: Statement): boolean {
  return isFragment(before) && shareIn(read([masked(before)]).content, now.content) < 0.5;
}

const isOfLostWords = ({ signal }: Difference): boolean =>
  signal === "clause" || signal === "rewritten";

const isSignal = ({ isFaint }: Difference): boolean => !isFaint;

/** @param after Several when the sentence was split. They may say more, as when it was merged. */
export function compareWording(before: Wording, after: readonly Wording[]): Comparison {
  if (after.length === 0) return { signals: [], isSure: false, isDoubtful: false };
  const now = read(after.map(withLeadIn));
  const found = differencesOf(before, after);
  if (!found.some(isSignal)) found.push(...rewriteChanges(read([masked(before)]), now));
  const isTopic = isReplacedFragment(before, now);
  const signalled = found.filter((one) => isSignal(one) && !(isTopic && isOfLostWords(one)));
  const names = Object.keys(SIGNALS) as Signal[];
  return {
    signals: names.filter((name) => signalled.some(({ signal }) => signal === name)),
    isSure: signalled.some(({ isSure }) => isSure),
    isDoubtful: found.length > 0,
  };
}

/** Words, flags, and the signs that carry meaning: "< 3" is not "> 3", nor "1.5" "15". */
const SUBSTANCE = /\d+(?:\.\d+)*|(?:(?<!\S)--?)?[\p{L}\p{M}]+|[<>=≤≥≠%+$\p{So}]|!(?==)/gu;

/** A text with no word is all substance: a ban on "—" is no ban on "…". */
function substanceOf(text: string): string {
  const plain = text.normalize("NFKC").toLowerCase().replaceAll("ʼ", "'");
  const words = plain.replace(/\p{Cf}/gu, "").match(SUBSTANCE) ?? [];
  return words.filter((word) => !TRIVIAL_WORDS.includes(word)).join(" ") || text;
}

/** Whether two texts differ in nothing but articles, "that", case, punctuation and typography. */
export const differsOnlyInTrivia = (a: string, b: string): boolean =>
  a === b || substanceOf(a) === substanceOf(b);
