/** The one comparison of a sentence before and after a change. Each signal is found in comparison/. */
import { numberChanges } from "./comparison/amounts.js";
import { keyOf } from "./comparison/lexicon.js";
import { shareIn, type Difference } from "./comparison/overlap.js";
import { forceChanges, negationChanges } from "./comparison/polarity.js";
import { clauseChanges } from "./comparison/losses.js";
import { rewriteChanges } from "./comparison/rewrite.js";
import { conditionChanges, exceptionChanges } from "./comparison/scope.js";
import { statementOf, type Statement } from "./comparison/statement.js";
import { withLabelJoined } from "./guard-labels.js";
import { MAX_REACH } from "./negation.js";
import { CODE } from "./sentences.js";
import { SIGNALS, type Signal } from "./signals.js";
import { stanceIn } from "./stance.js";
import { LABEL_WORDS, NARROWING_WORDS, TRIVIAL_WORDS } from "./vocabulary.js";

export interface Wording {
  readonly text: string;
  /** `text` with its code masked, as in a Sentence. Without it, backticks in `text` mark code. */
  readonly prose?: string;
  readonly leadIn?: string;
}

export interface Comparison {
  readonly signals: Signal[];
  /** Whether a signal is one that `removed-guard` can stand behind. */
  readonly isSure: boolean;
}

type Masked = Required<Pick<Wording, "text" | "prose">>;

const CODE_SPAN = /(`+)([^`]+)\1/g;

function withCodeMasked({ text, prose }: Wording): Masked {
  if (prose !== undefined) return { text, prose };
  return {
    text: text.replace(CODE_SPAN, "$2"),
    prose: text.replace(CODE_SPAN, (_span, _ticks, code: string) => CODE.repeat(code.length)),
  };
}

function masked(wording: Wording): Masked {
  const { text, prose } = withCodeMasked(wording);
  const joined = withLabelJoined(prose);
  return { text: joined === prose ? text : withLabelJoined(text), prose: joined };
}

/** The bound keeps a sentence the size of a file from taking minutes. */
function read(pieces: readonly Masked[]): Statement {
  const join = (key: keyof Masked): string =>
    pieces.map((piece) => piece[key].slice(0, 2 * MAX_REACH)).join(" ; ");
  return statementOf(join("text"), join("prose"));
}

/** The sentence as it reads after its lead-in: "Do not:" and "push" make "Do not push". */
function withLeadIn(wording: Wording): Masked {
  const own = masked(wording);
  if (!wording.leadIn) return own;
  const leadIn = masked({ text: wording.leadIn.replace(/\s*[:：]$/, "") });
  const last = read([leadIn]).parts.at(-1);
  const isNegated = stanceIn(`${leadIn.prose} that`, leadIn.prose.length + 1) !== "ordered";
  const runsOn = last?.role === "order" && (isNegated || last.content.length === 0);
  const gap = runsOn ? " " : ": ";
  return { text: leadIn.text + gap + own.text, prose: leadIn.prose + gap + own.prose };
}

const LABELS = new Set(LABEL_WORDS.map(keyOf));
/** A longer lead-in with no condition in it introduces its items, and does not limit them. */
const MAX_LABEL_WORDS = 3;

/** A lead-in that gives an order of its own has its own entry, so its items need not repeat its signals. */
function isOwnOrder({ leadIn }: Wording): boolean {
  const { parts } = read([masked({ text: leadIn ?? "" })]);
  return parts.some(({ role, content }) => role === "order" && content.length > MAX_LABEL_WORDS);
}

/** A lead-in with no "if" may limit its items too, as "On Windows:" or a table's first cell does. */
function leadInChanges({ leadIn }: Wording, other: Statement): Difference[] {
  if (!leadIn) return [];
  const { content, words } = read([masked({ text: leadIn })]);
  const topic = content.filter(({ key, type }) => type !== "number" && !LABELS.has(key));
  // "For each finding:" repeats its items, and leaves nothing out.
  if (/^for (?:each|every|all)\b/i.test(leadIn)) return [];
  const isSure = NARROWING_WORDS.includes(words[0]?.text ?? "");
  const limits = isSure || content.length <= MAX_LABEL_WORDS;
  return limits && shareIn(topic, other.content) <= 0.5 ? [{ signal: "condition", isSure }] : [];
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
  return [
    ...agreed,
    // What went with the lead-in is a condition, and no clause of the sentence.
    ...whole.filter(({ signal }) => signal !== "clause"),
    ...leadInChanges(before, wholeNow),
    ...after.flatMap((wording) => leadInChanges(wording, wholeOld)),
  ];
}

/** @param after Several when the sentence was split. They may say more, as when it was merged. */
export function compareWording(before: Wording, after: readonly Wording[]): Comparison {
  const found = after.length > 0 ? differencesOf(before, after) : [];
  const isQuiet = after.length > 0 && found.length === 0;
  const differences = isQuiet
    ? rewriteChanges(read([masked(before)]), read(after.map(withLeadIn)))
    : found;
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
