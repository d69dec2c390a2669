/** The one comparison of a sentence before and after a change. Each signal is found in comparison/. */
import { differsInCode, withCodeMasked, type Masked } from "./code.js";
import { anyOf, sequence } from "../text/regex.js";
import { numberChanges } from "./comparison/amounts.js";
import {
  governs,
  isOwnOrder,
  labelChanges,
  leadInOf,
  prepositionChanges,
  withLeadIn,
  type LeadIn,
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

const isSignal = ({ isFaint }: Difference): boolean => !isFaint;
const isOfStance = ({ signal }: Difference): boolean => signal === "force" || signal === "negation";
const isOfLostWords = ({ signal }: Difference): boolean =>
  signal === "clause" || signal === "rewritten";

/** The old sentence, or its successors. */
interface Side {
  readonly alone: Statement;
  /** With the lead-ins. */
  readonly whole: Statement;
  readonly leadIns: readonly LeadIn[];
  readonly heading?: string;
}

function sideOf(wordings: readonly Wording[]): Side {
  const pairs = wordings.map((wording) => ({ wording, leadIn: leadInOf(wording) }));
  const alone = read(wordings.map(masked));
  const whole = wordings.some(({ leadIn }) => leadIn)
    ? read(pairs.map(({ wording, leadIn }) => withLeadIn(wording, leadIn)))
    : alone;
  return {
    alone,
    whole,
    leadIns: pairs.map(({ leadIn }) => leadIn),
    heading: wordings[0]?.heading,
  };
}

/** What the lead-ins of one side say, and the other side does not. */
const leadInChanges = (one: Side, other: Side): Difference[] =>
  one.leadIns.flatMap((leadIn) => [
    ...prepositionChanges(leadIn, other.whole, other.heading),
    ...other.leadIns.flatMap((counterpart) => labelChanges(leadIn, counterpart, other.whole)),
  ]);

/** For a sentence whose lead-in changed. */
function checkWithLeadIns(old: Side, now: Side): Difference[] {
  const alone = check(old.alone, now.alone);
  const leadIns = [...old.leadIns, ...now.leadIns];
  if (leadIns.every(isOwnOrder)) return alone;

  // Words may have moved between a sentence and its lead-in, so each signal must hold for both.
  const whole = check(old.whole, now.whole);
  const agreed = alone.flatMap((own) => {
    const same = whole.filter(({ signal }) => signal === own.signal);
    if (same.length === 0) return [];
    return same.some(isSignal) ? own : faint(own);
  });
  // A rewritten sentence usually gets a rewritten lead-in, which then says nothing more.
  const [was, is] = [old.alone.content, now.alone.content];
  if (Math.min(shareIn(was, is), shareIn(is, was)) < 0.7) return agreed;
  // What went with the lead-in is a condition, and no clause of the sentence.
  const ofLeadIn = whole.filter(({ signal }) => signal !== "clause");
  const isGoverned = leadIns.some(governs);
  return [
    ...agreed,
    ...ofLeadIn.map((one) => (isGoverned || isOfStance(one) ? one : faint(one))),
    ...leadInChanges(old, now),
    ...leadInChanges(now, old),
  ];
}

/** A cell or an item with no guard word and no full stop, most of whose words went. It is often a topic, and no order. */
const isReplacedFragment = ({ text }: Wording, old: Side, now: Side): boolean =>
  !/[.!。]\W*$/.test(text) &&
  !old.whole.parts.some(isGuard) &&
  shareIn(old.alone.content, now.whole.content) < 0.5;

function differencesOf(before: Wording, after: readonly Wording[]): Difference[] {
  const [old, now] = [sideOf([before]), sideOf(after)];
  const keepsLeadIn = after.some(({ leadIn }) =>
    differsOnlyInTrivia(leadIn ?? "", before.leadIn ?? ""),
  );
  const found = keepsLeadIn ? check(old.alone, now.alone) : checkWithLeadIns(old, now);
  if (!found.some(isSignal)) found.push(...rewriteChanges(old.alone, now.whole));
  if (!isReplacedFragment(before, old, now)) return found;
  return found.map((one) => (isOfLostWords(one) ? faint(one) : one));
}

/** `<`, `!=`, `->`, `&&`, or a sign such as `*` that stands alone. */
const OPERATOR = /[-!~]?[<>=≤≥≠]+|&&|\|\||(?<=\s)[*/|^+](?=\s)/g;

export const operatorsIn = (text: string): string[] => text.match(OPERATOR) ?? [];

/** No signal says what such a change means, so only a reader can call it harmless. */
function changesCodeOrOperator(before: Wording, after: readonly Wording[]): boolean {
  const joined = (pieces: readonly Masked[]): Masked => ({
    text: pieces.map(({ text }) => text).join(" "),
    prose: pieces.map(({ prose }) => prose).join(" "),
  });
  const withItsLeadIn = (wordings: readonly Wording[]): Masked =>
    joined([withCodeMasked(wordings[0]?.leadIn ?? ""), ...wordings.map(masked)]);
  const [old, now] = [withItsLeadIn([before]), withItsLeadIn(after)];
  return differsInCode(old, now) || String(operatorsIn(old.text)) !== String(operatorsIn(now.text));
}

/** @param after Several when the sentence was split. They may say more, as when it was merged. */
export function compareWording(before: Wording, after: readonly Wording[]): Comparison {
  const found = after.length > 0 ? differencesOf(before, after) : [];
  const signalled = found.filter(isSignal);
  const names = Object.keys(SIGNALS) as Signal[];
  return {
    signals: names.filter((name) => signalled.some(({ signal }) => signal === name)),
    isSure: signalled.some(({ isSure }) => isSure),
    isDoubtful: found.length > 0 || (after.length > 0 && changesCodeOrOperator(before, after)),
  };
}

/** Words, flags, and the signs that carry meaning: "< 3" is not "> 3", nor "1.5" "15". */
const SUBSTANCE = sequence(
  [anyOf(/\d+(?:\.\d+)*/, /(?:(?<!\S)--?)?[\p{L}\p{M}]+/u, OPERATOR, /[%+$\p{So}]/u)],
  "gu",
);

/** A text with no word is all substance: a ban on "—" is no ban on "…". A flag keeps its case. */
function substanceOf(text: string): string {
  const plain = text.normalize("NFKC").replaceAll("ʼ", "'");
  const written = plain.replace(/\p{Cf}/gu, "").match(SUBSTANCE) ?? [];
  const words = written.map((word) => (word.startsWith("-") ? word : word.toLowerCase()));
  return words.filter((word) => !TRIVIAL_WORDS.includes(word)).join(" ") || text;
}

/** Whether two texts differ in nothing but articles, "that", case, punctuation and typography, and not in their code. */
export function differsOnlyInTrivia(a: string, b: string): boolean {
  if (a === b) return true;
  const [was, now] = [withCodeMasked(a), withCodeMasked(b)];
  return substanceOf(was.text) === substanceOf(now.text) && !differsInCode(was, now);
}
