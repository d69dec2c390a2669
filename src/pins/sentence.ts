/** The `sentence` entry of `required_phrases`: a whole sentence of live prose, or a whole code block, in its context. */
import { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { differsInCode, excerptOf } from "../prose/code.js";
import { isDemand } from "../prose/demand.js";
import {
  CODE_RUN,
  codeIn,
  keyOf,
  withCodeMasked,
  withNoCode,
  type Masked,
} from "../prose/masked.js";
import {
  leadInSpan,
  nearestLeadIn,
  opensException,
  parentItem,
  rowNumberOf,
} from "../passages/lead-ins.js";
import { passagesIn } from "../passages/passages.js";
import { isOnlyNumber } from "../prose/numbering.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { oneLine } from "../text/messages.js";
import type { Runtime } from "../text/runtime.js";
import { spanAt, type Span } from "../text/span.js";
import { whyInactiveFor, type NotInForce } from "./in-force.js";
import type { Haystack } from "./match.js";

export interface SentenceEntry {
  readonly sentence: string;
  readonly lead_in?: string;
  readonly column?: string;
  readonly section?: string;
  readonly in?: string;
  readonly ignore_case?: boolean;
}

export const isSentence = <T extends { sentence?: string }>(entry: T): entry is T & SentenceEntry =>
  entry.sentence !== undefined;

/** Why a sentence with the right words does not meet its entry. */
export type Flaw =
  | NotInForce
  | { readonly kind: "colon" }
  | { readonly kind: "lead-in" | "column"; readonly now?: string };

/** The passages in a span that are of the form which the entry asks for. */
export const passagesFor = (entry: { in?: string }, document: Document, span: Span): Passage[] =>
  entry.in === "code"
    ? passagesIn(document, span).filter(({ form }) => form === "code")
    : sentencesIn(document, span);

/** Unlike other emoji, these say whether a thing is allowed. */
const VERDICT_MARKS = ["❌", "🚫", "⛔", "✅"];
const isCrossedOut = (text: string): boolean => /[❌🚫⛔]/u.test(text);

/** An entry with a mark needs it. A cross that the text gains turns "Always push" or "✅ Push" round, but not "Never push". */
function keepsMarks(entry: string, text: string, governing: readonly string[]): boolean {
  if (VERDICT_MARKS.some((mark) => entry.includes(mark) && !text.includes(mark))) return false;
  if (isCrossedOut(entry)) return entry.includes("✅") || !text.includes("✅");
  return !isCrossedOut(text) || !(entry.includes("✅") || isDemand([entry, ...governing]));
}

const LEADING_EMOJI = /^(?:[\u2600-\u27bf\s]|\u200d|\ufe0f|\p{ExtPict}|\p{EMod}|.\ufe0f?\u20e3)+/u;
/** One mark only, and not after a space: the dot of `git add .` is a word. */
const CLOSING_MARK = /(?<=\S)[.!?:;,。！？：]$/;
const CODE_SPAN = /`([^`\s](?:[^`]*[^`\s])?)`/g;
const BRACKETED_URL = /<([a-z]+:\/\/[^\s<>]*|[^\s<>@]+@[^\s<>]+)>/g;

/** An entry need not mark its code or end as the sentence does, so this folds more than a passage's key. */
function looseKeyOf(text: string): string {
  const key = keyOf(withNoCode(text.replace(LEADING_EMOJI, "") || text));
  const bare = key.replace(LEADING_EMOJI, "") || key;
  return bare.replace(BRACKETED_URL, "$1").replace(CLOSING_MARK, "");
}

/** What a reader sees of one line of markdown. The word in front keeps it from opening a list or a heading. */
function parsed(written: string, runtime?: Runtime): Masked {
  if (!/[*_`[<\\]/.test(written)) return withNoCode(written);
  // Most entries have only plain code spans, which need no parser.
  if (!/[*_[<\\`]/.test(written.replace(CODE_SPAN, "")) && !written.includes("``"))
    return withCodeMasked(written);
  const line = written
    .trim()
    .split("\n")
    .map((each) => each.trim())
    .join(" ");
  const document = new Document("entry.md", `x ${line}`, { runtime });
  return excerptOf(document, { start: 2, end: document.text.length });
}

export const withoutMarkup = (written: string): string => parsed(written).text;

/** One way to take an entry's words. */
export interface Reading extends Masked {
  readonly key: string;
}

const keyed = ({ text, prose }: Masked): Reading => ({ text, prose, key: looseKeyOf(text) });

/** An entry may quote markdown, or the words as they read, in which a `*` from code is text. */
function readingsOf(written: string, runtime?: Runtime): Reading[] {
  const text = written.normalize().trim();
  const markdown = keyed(parsed(text, runtime));
  return markdown.text === text ? [markdown] : [keyed(withNoCode(text)), markdown];
}

interface Readings {
  readonly sentence: readonly Reading[];
  /** Empty when it has none. */
  readonly leadIn: readonly Reading[];
  readonly column: readonly Reading[];
}

export const readingsOfEntry = ({ sentence, lead_in, column }: SentenceEntry): Readings => ({
  sentence: readingsOf(sentence),
  leadIn: lead_in === undefined ? [] : readingsOf(lead_in),
  column: column === undefined ? [] : readingsOf(column),
});

/**
 * Whether a text says what one of an entry's readings does.
 * @param governing The entry's lead-in and column, which make a demand of "Run the tests".
 */
export function isAmong(
  text: Reading,
  readings: readonly Reading[],
  ignoreCase = false,
  governing: readonly string[] = [],
): boolean {
  const hasKey = ({ key }: Reading): boolean =>
    ignoreCase ? key.toLowerCase() === text.key.toLowerCase() : key === text.key;
  return readings.some(
    (each) =>
      hasKey(each) &&
      keepsMarks(each.text, text.text, governing) &&
      !differsInCode(each, text, { ignoreCase, isPin: true }),
  );
}

interface Index {
  /** By loose key, in lower case. */
  readonly sentences: Map<string, Passage[]>;
  /** The list items that have an exception nested under them. */
  readonly excepted: Set<Block | undefined>;
}

function indexOf(document: Document): Index {
  const index: Index = { sentences: new Map(), excepted: new Set() };
  for (const sentence of sentencesIn(document)) {
    const key = looseKeyOf(sentence.text).toLowerCase();
    const same = index.sentences.get(key);
    if (same) same.push(sentence);
    else index.sentences.set(key, [sentence]);
    if (opensException(sentence)) index.excepted.add(parentItem(document, sentence)?.block);
  }
  return index;
}

/** In code each character counts, but for white space at the end of a line. */
export function isSameCode(entry: SentenceEntry, code: string): boolean {
  const form = (text: string): string => {
    const lines = text
      .normalize()
      .trim()
      .split("\n")
      .map((line) => line.trimEnd())
      .join("\n");
    return entry.ignore_case ? lines.toLowerCase() : lines;
  };
  return form(entry.sentence) === form(code);
}

/** The sentences in scope that have the entry's words, whatever governs them. */
export function sentencesLike(entry: SentenceEntry, { document, spans }: Haystack): Passage[] {
  if (entry.in === "code")
    return spans
      .flatMap((span) => passagesFor(entry, document, span))
      .filter(({ text }) => isSameCode(entry, text));
  const readings = readingsOf(entry.sentence, document.runtime);
  const { sentences } = document.once(indexOf);
  const isInScope = ({ offset, text }: Passage): boolean => {
    const { start, end } = document.reading.toSource({ start: offset, end: offset + text.length });
    return spanAt(spans, start) !== undefined && spanAt(spans, end - 1) !== undefined;
  };
  const governing = [entry.lead_in ?? "", entry.column ?? ""];
  const hasWords = (sentence: Passage): boolean =>
    readings.some(({ text }) => text === sentence.text) ||
    isAmong(keyed(excerptOf(document, sentence)), readings, entry.ignore_case, governing);
  return [...new Set(readings.map(({ key }) => key.toLowerCase()))]
    .flatMap((key) => sentences.get(key) ?? [])
    .filter((sentence) => hasWords(sentence) && isInScope(sentence))
    .sort((a, b) => a.start - b.start);
}

/** markdownlint takes the colon off a heading, which still introduces its list. */
function headingAbove(document: Document, { block: { listIntro } }: Passage): string | undefined {
  return listIntro?.kind === "heading" ? document.sectionAt(listIntro.start)?.title : undefined;
}

export function hasLeadIn(entry: SentenceEntry, document: Document, sentence: Passage): boolean {
  if (entry.lead_in === undefined) return nearestLeadIn(sentence) === undefined;
  if (rowNumberOf(sentence) && isOnlyNumber(withoutMarkup(entry.lead_in).trim())) return true;
  const now = nearestLeadIn(sentence) ?? headingAbove(document, sentence);
  if (now === undefined) return false;
  const span = leadInSpan(sentence);
  const words = span ? excerptOf(document, span) : withNoCode(now);
  const readings = readingsOf(entry.lead_in, document.runtime);
  return isAmong({ ...words, key: looseKeyOf(now) }, readings, entry.ignore_case);
}

/** An entry with no `column` holds in any. */
export function hasColumn(entry: SentenceEntry, { document, column = [] }: Passage): boolean {
  if (entry.column === undefined) return true;
  const [first, last] = [column[0], column.at(-1)];
  if (!first || !last) return false;
  const head = keyed(excerptOf(document, { start: first.start, end: last.end }));
  return isAmong(head, readingsOf(entry.column, document.runtime), entry.ignore_case);
}

export function flawOf(
  entry: SentenceEntry,
  document: Document,
  sentence: Passage,
): Flaw | undefined {
  const inactive = whyInactiveFor(sentence, entry.section);
  if (inactive) return inactive;
  const hasGained = (mark: RegExp): boolean =>
    mark.test(sentence.prose) && !mark.test(parsed(entry.sentence, document.runtime).text.trim());
  if (hasGained(/[?？]$/)) return { kind: "question" };
  if (hasGained(/[:：]$/)) return { kind: "colon" };
  if (document.once(indexOf).excepted.has(sentence.block)) return { kind: "exception" };
  if (!hasLeadIn(entry, document, sentence))
    return { kind: "lead-in", now: nearestLeadIn(sentence) };
  return hasColumn(entry, sentence) ? undefined : { kind: "column", now: quoteColumn(sentence) };
}

export const findSentences = (entry: SentenceEntry, haystack: Haystack): Passage[] =>
  sentencesLike(entry, haystack).filter((each) => !flawOf(entry, haystack.document, each));

/** A sentence as an entry quotes it: with its code marks, which a reviewer expects, where they read back the same. */
export function quoteSentence({ document, form, text, prose }: Passage): string {
  if (form === "code") return text;
  const quoted = (mark: string): string => {
    const code = codeIn({ text, prose });
    return oneLine(prose).replace(CODE_RUN, () => `${mark}${code.shift()}${mark}`);
  };
  const marked = quoted("`");
  return isAmong(keyed({ text, prose }), [keyed(parsed(marked, document.runtime))])
    ? marked
    : quoted("");
}

export function quoteLeadIn({ row, leadIn }: Passage): string | undefined {
  return row?.length ? row.map(quoteSentence).join(" ") : leadIn && quoteSentence(leadIn);
}

export const quoteColumn = ({ column = [] }: Passage): string | undefined =>
  column.map(quoteSentence).join(" ") || undefined;
