/** Cuts a wording into clauses, each clause into its order and its conditions, and those into words. */
import { anyOf, sequence } from "../../text/regex.js";
import { byStart, spanOfMatch, type Span } from "../../text/span.js";
import { guardWords } from "../guards.js";
import { withPlainMarks } from "../clauses.js";
import { CODE, type Masked } from "../masked.js";
import { anyWord, WORD_END, WORD_START, wordsIn } from "../tokens.js";
import * as english from "../vocabulary.js";
import { rootOf } from "../words.js";
import { valueOf } from "./lexicon.js";

type Role = "order" | "condition" | "exception" | "remark";

export interface Word extends Span {
  /** As written, in lower case. */
  readonly text: string;
  readonly key: string;
  /** `name` is code or a path, and `grammar` says nothing of the topic. */
  readonly type: "topic" | "name" | "number" | "grammar";
}

/** A stretch of a clause with one role. */
export interface Part extends Span {
  readonly role: Role;
  readonly prose: string;
  /** The parts of one clause share this number. */
  readonly clause: number;
  readonly isAside: boolean;
  readonly words: readonly Word[];
  /** `words` without the grammar. */
  readonly content: readonly Word[];
}

export interface Statement extends Masked {
  readonly parts: readonly Part[];
  readonly words: readonly Word[];
  readonly content: readonly Word[];
}

export const phrase = (...lists: (readonly string[])[]): RegExp =>
  sequence([WORD_START, anyWord(...lists), WORD_END], "gi");

export const countIn = ({ prose }: Part | Statement, words: RegExp): number =>
  prose.match(words)?.length ?? 0;

export const isGuard = ({ prose }: Part): boolean => guardWords(prose).length > 0;

export const isLimit = ({ role }: Part): boolean => role === "condition" || role === "exception";
export const limitCount = ({ parts }: Statement): number => parts.filter(isLimit).length;

const GRAMMAR = new Set([
  ...english.STOP_WORDS,
  ...english.GUARD_WORDS,
  ...english.NEGATIONS,
  ...english.NARROWING_WORDS,
  ...english.EXCEPTIONS,
]);
/** "docs/plans/", "SKILL.md", "<root>/x_y" */
const PATH = /[\w.<>{}$~-]*(?:\w\/[\w.-]*[/.]\w|[a-z]\.[a-z]{2}|\w_\w)[\w./<>{}-]*(?<!\.)/;
const PLACEHOLDER = /\{+[^{}]{1,80}\}+/;
const NAME = anyOf(`${CODE}+`, PLACEHOLDER, `(?<![\\w.-])${PATH.source}`);
/** "non-blocking", and the sign of "< 3" */
const OTHER_TERM = /\bnon-[a-z]+|(?<![-=\w])[<>≤≥](?==? ?\d)/;
/** What says one thing, however many words the tokenizer would see in it. */
const TERM = sequence([anyOf(`(${NAME})`, OTHER_TERM)], "gi");

function wordAt({ start, end }: Span, text: string, isName = false): Word {
  const value = isName ? undefined : valueOf(text);
  if (value !== undefined) return { start, end, text, key: String(value), type: "number" };
  const type = isName ? "name" : GRAMMAR.has(text) ? "grammar" : "topic";
  return { start, end, text, key: rootOf(text), type };
}

function wordsOf(text: string, prose: string): Word[] {
  const terms = Array.from(prose.matchAll(TERM), (match) => {
    const span = spanOfMatch(match);
    const written = text.slice(span.start, span.end).toLowerCase();
    return wordAt(span, written.replace(/^non-/, "non"), match[1] !== undefined);
  });
  const rest = wordsIn(prose.replace(TERM, blank));
  return [...terms, ...rest.map((word) => wordAt(word, word.key))].sort(byStart);
}

const blank = (text: string): string => " ".repeat(text.length);

const PUNCTUATION = /[;—→。；]|:\s|\s->\s|(?<!\be\.g|\bi\.e)[.!?]\s/;
const NEW_ORDER = anyWord(english.GUARD_WORDS, english.MODALS, english.ORDER_OPENERS);
/** The gaps in "Ask; wait, but not long, and never retry". */
const CLAUSE_BREAK = sequence(
  [anyOf(PUNCTUATION, /,\s(?=but\s)/, `(?:,|,?\\s(?:and|but))\\s(?=${NEW_ORDER}\\s)`)],
  "gi",
);
const MARKER = sequence(
  [
    WORD_START,
    anyOf(
      `(${anyWord(english.REMARK_WORDS, english.EMPTY_CONDITIONS)}|(?<=, )(?:so|which)(?! ${NEW_ORDER}))`,
      `(${anyWord(english.EXCEPTING_WORDS)})`,
      `(?<!\\b(?:at|as) )${anyWord(english.CONDITION_WORDS)}(?= )`,
    ),
    WORD_END,
  ],
  "gi",
);

type Stretch = Span & { readonly role: Role };

/** A condition that opens its clause ends where the order starts. */
function endOfOpening(clause: string): number {
  const guard = guardWords(clause).find(({ start }) => clause.lastIndexOf(",", start) > 0);
  return guard ? clause.lastIndexOf(",", guard.start) : clause.search(/,|\bthen\b|$/);
}

function stretchesOf(clause: string): Stretch[] {
  const starts: { start: number; role: Role }[] = [{ start: 0, role: "order" }];
  for (const { 1: remark, 2: exception, index } of clause.matchAll(MARKER)) {
    if (index < (starts.at(-1)?.start ?? 0)) continue;
    starts.push({ start: index, role: remark ? "remark" : exception ? "exception" : "condition" });
    const opens = /^\W*(?:(?:and|but|only) )?$/i.test(clause.slice(0, index));
    if (opens) starts.push({ start: index + endOfOpening(clause.slice(index)), role: "order" });
  }
  return starts.map((one, i) => ({ ...one, end: starts[i + 1]?.start ?? clause.length }));
}

function clausesIn(prose: string, offset: number): { prose: string; start: number }[] {
  let from = 0;
  return [...prose.matchAll(CLAUSE_BREAK), { 0: "", index: prose.length }].map((gap) => {
    const clause = { prose: prose.slice(from, gap.index), start: offset + from };
    from = gap.index + gap[0].length;
    return clause;
  });
}

const ASIDE = /\([^()]*\)/g;

/** @param masked `text` with its code masked. */
export function statementOf(text: string, masked: string): Statement {
  const prose = withPlainMarks(masked);
  const words = wordsOf(text, prose);
  const main = prose.replace(ASIDE, blank);
  const clauses = [
    ...clausesIn(main, 0).map((clause) => ({ ...clause, isAside: false })),
    ...[...prose.matchAll(ASIDE)]
      .flatMap(({ 0: aside, index }) => clausesIn(aside.slice(1, -1), index + 1))
      .map((clause) => ({ ...clause, isAside: true })),
  ];
  const parts = clauses.flatMap(({ prose: whole, start: offset, isAside }, clause) =>
    stretchesOf(whole).map(({ role, ...span }): Part => {
      const [start, end] = [offset + span.start, offset + span.end];
      const own = words.filter(
        (word) => word.start >= start && word.start < end && whole[word.start - offset] !== " ",
      );
      const prose = whole.slice(span.start, span.end);
      return { role, start, end, prose, clause, isAside, words: own, content: contentOf(own) };
    }),
  );
  return {
    text,
    prose,
    parts: parts.filter((part) => part.words.length > 0),
    words,
    content: contentOf(words),
  };
}

const contentOf = (words: readonly Word[]): Word[] =>
  words.filter(({ type }) => type !== "grammar");
