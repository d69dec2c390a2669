/** The one comparison of a sentence before and after a change. Each signal is found in comparison/. */
import { sequence } from "../text/regex.js";
import { MAX_REACH } from "./clauses.js";
import { numberChanges } from "./comparison/amounts.js";
import { governs, isOwnOrder, labelChanges, withLeadIn } from "./comparison/lead-in.js";
import { clauseChanges, rewriteChanges } from "./comparison/losses.js";
import { shareIn, type Difference } from "./comparison/overlap.js";
import { forceChanges, negationChanges } from "./comparison/polarity.js";
import { conditionChanges, exceptionChanges } from "./comparison/scope.js";
import { statementOf, type Statement } from "./comparison/statement.js";
import { withCodeMasked, type Masked } from "./masked.js";
import { SIGNALS, type Signal } from "./signals.js";
import { anyWord } from "./tokens.js";
import { FORBIDDING_LABELS, GUARD_WORDS } from "./vocabulary.js";

/** A Passage, or a pin's own words. With no `prose`, backticks mark code. */
export interface Wording {
  readonly text: string;
  readonly prose?: string;
  readonly leadIn?: Wording | string;
  readonly row?: readonly Wording[];
}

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

/** "Never: push" reads as "Never push". */
const GUARD_LABEL = sequence([`^(\\W*${anyWord(GUARD_WORDS, FORBIDDING_LABELS)}): `], "i");

function masked(wording: Wording): Masked {
  const { text, prose } =
    wording.prose === undefined
      ? withCodeMasked(wording.text)
      : { text: wording.text, prose: wording.prose };
  if (!GUARD_LABEL.test(prose)) return { text, prose };
  return { text: text.replace(GUARD_LABEL, "$1 "), prose: prose.replace(GUARD_LABEL, "$1 ") };
}

/** The bound keeps a sentence the size of a file from taking minutes. */
function read(pieces: readonly Masked[]): Statement {
  const join = (key: keyof Masked): string =>
    pieces.map((piece) => piece[key].slice(0, 2 * MAX_REACH)).join(" ; ");
  return statementOf(join("text"), join("prose"));
}

/** The first cell of its row, or else its lead-in, without a colon. It is empty when there is neither. */
function leadInOf({ row = [], leadIn = "" }: Wording): Statement {
  const pieces = row.length > 0 ? row : [typeof leadIn === "string" ? { text: leadIn } : leadIn];
  return read(
    pieces.map(masked).map(({ text, prose }) => {
      const end = prose.search(/[:：]?$/);
      return { text: text.slice(0, end), prose: prose.slice(0, end) };
    }),
  );
}

/** The old sentence, or its successors. */
interface Side {
  readonly alone: Statement;
  /** With the lead-ins. */
  readonly whole: Statement;
  readonly leadIns: readonly Statement[];
}

function sideOf(wordings: readonly Wording[]): Side {
  const pairs = wordings.map((wording) => ({ own: masked(wording), leadIn: leadInOf(wording) }));
  return {
    alone: read(pairs.map(({ own }) => own)),
    whole: read(pairs.map(({ own, leadIn }) => withLeadIn(own, leadIn))),
    leadIns: pairs.map(({ leadIn }) => leadIn),
  };
}

const labelsOnlyIn = (one: Side, other: Side): Difference[] =>
  one.leadIns.flatMap((own) =>
    other.leadIns.flatMap((each) => labelChanges(own, each, other.whole)),
  );

function differencesOf(old: Side, now: Side): Difference[] {
  const alone = check(old.alone, now.alone);
  const leadIns = [...old.leadIns, ...now.leadIns];
  const keepsLeadIn = now.leadIns.some(({ text }) => text === old.leadIns[0]?.text);
  if (keepsLeadIn || leadIns.every(isOwnOrder)) return alone;

  // Words may have moved between a sentence and its lead-in, so each signal must hold for both.
  const whole = check(old.whole, now.whole);
  const agreed = alone.filter((own) => whole.some(({ signal }) => signal === own.signal));
  // A rewritten sentence usually gets a rewritten lead-in, which then says nothing more.
  const [was, is] = [old.alone.content, now.alone.content];
  if (Math.min(shareIn(was, is), shareIn(is, was)) < 0.7) return agreed;
  // What went with the lead-in is a condition, and no clause of the sentence.
  const counts = ({ signal }: Difference): boolean =>
    signal === "force" || signal === "negation" || (signal !== "clause" && leadIns.some(governs));
  return [...agreed, ...whole.filter(counts), ...labelsOnlyIn(old, now), ...labelsOnlyIn(now, old)];
}

/** @param after Several when the sentence was split. They may say more, as when it was merged. */
export function compareWording(before: Wording, after: readonly Wording[]): Comparison {
  if (after.length === 0) return { signals: [], isSure: false };
  const [old, now] = [sideOf([before]), sideOf(after)];
  const found = differencesOf(old, now);
  if (found.length === 0) found.push(...rewriteChanges(old.alone, now.whole));
  const names = Object.keys(SIGNALS) as Signal[];
  return {
    signals: names.filter((name) => found.some(({ signal }) => signal === name)),
    isSure: found.some(({ isSure }) => isSure),
  };
}
