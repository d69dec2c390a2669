/** The one comparison of a sentence before and after a change. Each signal is found in comparison/. */
import { numberChanges } from "./comparison/amounts.js";
import {
  governs,
  isOwnOrder,
  labelChanges,
  narrowingChanges,
  withLeadIn,
} from "./comparison/lead-in.js";
import { clauseChanges } from "./comparison/losses.js";
import { shareIn, type Difference } from "./comparison/overlap.js";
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

function differencesOf(before: Wording, after: readonly Wording[]): Difference[] {
  const [old, now] = [read([masked(before)]), read(after.map(masked))];
  const alone = check(old, now);
  if (after.some(({ leadIn }) => differsOnlyInTrivia(leadIn ?? "", before.leadIn ?? "")))
    return alone;

  if (isOwnOrder(before) && after.every(isOwnOrder)) return alone;

  // Words may have moved between a sentence and its lead-in, so each signal must hold for both.
  const [wholeOld, wholeNow] = [read([withLeadIn(before)]), read(after.map(withLeadIn))];
  const whole = check(wholeOld, wholeNow);
  const agreed = alone.filter(({ signal }) => whole.some((one) => one.signal === signal));
  // A rewritten sentence usually gets a rewritten lead-in, which then says nothing more.
  const isClose =
    Math.min(shareIn(old.content, now.content), shareIn(now.content, old.content)) >= 0.7;
  if (!isClose) return agreed;
  // What went with the lead-in is a condition, and no clause of the sentence.
  const ofLeadIn = whole.filter(({ signal }) => signal !== "clause");
  return [
    ...agreed,
    ...([before, ...after].some(governs) ? ofLeadIn : []),
    ...narrowingChanges(before, wholeNow, after[0]?.heading),
    ...after.flatMap((wording) => narrowingChanges(wording, wholeOld, before.heading)),
    ...after.flatMap((wording) => labelChanges(before, wording)),
  ];
}

/** A cell or an item with no guard word and no full stop is most often a topic, which writers trim freely. */
const isFragment = (wording: Wording): boolean =>
  !/[.!。]\W*$/.test(wording.text) && !read([withLeadIn(wording)]).parts.some(isGuard);

const isOfLostWords = ({ signal }: Difference): boolean =>
  signal === "clause" || signal === "rewritten";

/** @param after Several when the sentence was split. They may say more, as when it was merged. */
export function compareWording(before: Wording, after: readonly Wording[]): Comparison {
  const found = after.length > 0 ? differencesOf(before, after) : [];
  const isQuiet = after.length > 0 && found.length === 0;
  const all = isQuiet ? rewriteChanges(read([masked(before)]), read(after.map(withLeadIn))) : found;
  const differences = isFragment(before) ? all.filter((one) => !isOfLostWords(one)) : all;
  const names = Object.keys(SIGNALS) as Signal[];
  return {
    signals: names.filter((name) => differences.some(({ signal }) => signal === name)),
    isSure: differences.some(({ isSure }) => isSure),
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
