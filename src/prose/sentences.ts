import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { anyOf, sequence } from "../text/regex.js";
import { spansIn, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import { anyWord } from "./tokens.js";
import { ABBREVIATIONS, CLOSING_ABBREVIATIONS, NUMBER_ABBREVIATIONS } from "./vocabulary.js";

/** The span is in the source, and takes in the markup around the words. */
export interface Sentence extends Span {
  /** What a reader sees: one line, with no markup. */
  readonly text: string;
  /** `text` with each character of inline code replaced by CODE, so that code is never taken for grammar. */
  readonly prose: string;
  /** Where `text` starts in the document's reading view. */
  readonly offset: number;
  readonly block: Block;
  /** Whether it is the first of its block. */
  readonly first: boolean;
  /** The sentence ending in a colon that introduces this one's list. */
  readonly leadIn?: Sentence;
}

export const CODE = "\uE000";
export const CODE_RUN = /\uE000+/g;

const ENDING = /[.!?]+["'”’)\]]*(?=\s|$)|[。！？]+[」』）]*|\n/g;
// Unicode property classes cost milliseconds to compile, on every run, and these words are English.
const NO_LETTER_BEFORE = /(?:^|[^a-zÀ-ɏ.])/;
/** "U.S" */
const INITIALS = /(?:[a-z]\.)+[a-z]/;
const lastWord = (word: string): RegExp => sequence([NO_LETTER_BEFORE, word, /$/], "i");
const ABBREVIATION = lastWord(anyWord(ABBREVIATIONS));
const ABBREVIATION_OR_END = lastWord(anyOf(anyWord(CLOSING_ABBREVIATIONS), INITIALS));
const ABBREVIATION_BEFORE_NUMBER = lastWord(anyWord(NUMBER_ABBREVIATIONS));

function endsSentence(prose: string, from: number, ending: RegExpExecArray): boolean {
  if (!/^[.!?]/.test(ending[0])) return true;
  const before = prose.slice(Math.max(from, ending.index - 12), ending.index);
  const end = ending.index + ending[0].length;
  const next = /\S/.exec(prose.slice(end, end + 80))?.[0] ?? "";
  const continues = next !== "" && next === next.toLowerCase() && !/["“]/.test(next);
  if (ending[0] !== ".") return !(continues && next !== CODE && /\.\.|["'”’)\]]$/.test(ending[0]));
  if (ABBREVIATION.test(before)) return false;
  if (ABBREVIATION_OR_END.test(before)) return !continues;
  if (ABBREVIATION_BEFORE_NUMBER.test(before)) return !/\d/.test(next);
  return !(/^\s*\d{1,3}$/.test(before) && ending.index - from < 8);
}

function split(prose: string): Span[] {
  const parts: Span[] = [];
  let from = 0;
  const close = (to: number): void => {
    const part = prose.slice(from, to);
    const start = from + part.search(/\S|$/);
    if (start < to) parts.push({ start, end: from + part.trimEnd().length });
    from = to;
  };
  for (const ending of prose.matchAll(ENDING))
    if (endsSentence(prose, from, ending)) close(ending.index + ending[0].length);
  close(prose.length);
  return parts;
}

function maskCode(text: string, code: readonly Span[]): string {
  let masked = "";
  for (const { start, end } of code)
    masked += text.slice(masked.length, start) + CODE.repeat(end - start);
  return masked + text.slice(masked.length);
}

/** The sentences of one block. `above` is the last sentence of the block that introduces its list. */
export function splitBlock(
  block: Block,
  reading: View,
  codeSpans: readonly Span[],
  above: Sentence | undefined,
): Sentence[] {
  const range = reading.fromSource(block);
  const text = reading.text.slice(range.start, range.end);
  const code = spansIn(codeSpans, block)
    .map((span) => reading.fromSource(span))
    .map(({ start, end }) => ({ start: start - range.start, end: end - range.start }));
  const prose = maskCode(text, code);
  const leadIn = above && /[:：]$/.test(above.prose) ? above : undefined;
  return split(prose).map(({ start, end }, index) => ({
    start: Math.max(block.start, reading.sourceEnd(range.start + start)),
    end: Math.min(block.end, reading.sourceStart(range.start + end)),
    text: text.slice(start, end),
    prose: prose.slice(start, end),
    offset: range.start + start,
    block,
    first: index === 0,
    leadIn,
  }));
}

const byBlock = new WeakMap<Block, readonly Sentence[]>();

function splitOnce(document: Document, block: Block): readonly Sentence[] {
  let sentences = byBlock.get(block);
  if (!sentences) {
    const intro = block.listIntro;
    const above = intro && intro.kind !== "code" ? splitOnce(document, intro).at(-1) : undefined;
    sentences = splitBlock(block, document.reading, document.outline.codeSpans, above);
    byBlock.set(block, sentences);
  }
  return sentences;
}

export function sentencesOf(document: Document, block: Block): readonly Sentence[] {
  return block.kind === "code" || block.kind === "heading" ? [] : splitOnce(document, block);
}

/** The sentences that overlap `range`. Only their blocks are split. */
export function sentencesIn(document: Document, range: Span = document.body): Sentence[] {
  const blocks = spansIn(document.outline.blocks, range);
  return blocks.flatMap((block) => spansIn(sentencesOf(document, block), range));
}

/** The source span of a span of a sentence's `text`. */
export function locate(document: Document, { offset }: Sentence, { start, end }: Span): Span {
  return document.reading.toSource({ start: offset + start, end: offset + end });
}
