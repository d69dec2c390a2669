import type { Document } from "../document/document.js";
import { listIntroOf } from "../document/list-intro.js";
import type { Block } from "../document/outline.js";
import { spansIn, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import { isGuardLabel } from "../prose/guards.js";
import { CODE } from "../prose/masked.js";
import { isRowNumber } from "../prose/numbering.js";
import { splitSentences } from "../prose/splitting.js";
import { perKey } from "../text/per-key.js";
import { Passage, type Context } from "./passage.js";

export type { Passage };

function maskCode(text: string, code: readonly Span[]): string {
  let masked = "";
  for (const { start, end } of code)
    masked += text.slice(masked.length, start) + CODE.repeat(end - start);
  return masked + text.slice(masked.length);
}

const HEADING_START = /^#{1,6}[ \t]+/;
const HEADING_END = /[ \t]#+$|\n[ \t>]*(?:=+|-+)$/;

/** A block's place in the reading view, without the marks that make it a heading. */
function wordsRange(block: Block, reading: View): Span {
  const { start, end } = reading.fromSource(block);
  if (block.kind !== "heading") return { start, end };
  const text = reading.text.slice(start, end);
  return {
    start: start + (HEADING_START.exec(text)?.[0].length ?? 0),
    end: end - (HEADING_END.exec(text)?.[0].length ?? 0),
  };
}

/** The sentences of one block, or with `isWhole` all of them as one passage. */
export function splitBlock(
  document: Document,
  block: Block,
  context: Context,
  { isWhole = false } = {},
): Passage[] {
  const { reading, outline } = document;
  const range = wordsRange(block, reading);
  const text = reading.text.slice(range.start, range.end);
  const code = spansIn(outline.codeSpans, block)
    .map((span) => reading.fromSource(span))
    .map(({ start, end }) => ({ start: start - range.start, end: end - range.start }));
  const prose = maskCode(text, code);
  const parts = splitSentences(prose);
  const [first, last] = [parts[0], parts.at(-1)];
  const spans = isWhole && first && last ? [{ start: first.start, end: last.end }] : parts;
  return spans.map(({ start, end }, index) => {
    const content = {
      form: block.kind === "heading" ? "heading" : "sentence",
      start: Math.max(block.start, reading.sourceEnd(range.start + start)),
      end: Math.min(block.end, reading.sourceStart(range.start + end)),
      text: text.slice(start, end),
      prose: prose.slice(start, end),
      offset: range.start + start,
      first: index === 0,
    } as const;
    return new Passage(document, block, content, context);
  });
}

function colonAbove(document: Document, intro: Block | undefined): Context | undefined {
  const last = intro && intro.kind !== "code" ? splitOnce(document, intro).at(-1) : undefined;
  return last && /[:：]$/.test(last.prose) ? { leadIn: last, leadInKind: "colon" } : undefined;
}

/** A heading still labels the first list of its section when a remark stands between them. */
function labelAbove(document: Document, intro: Block): Context | undefined {
  const last = splitOnce(document, intro).at(-1);
  if (last?.first && !last.prose.includes(CODE) && isGuardLabel(last.text))
    return { leadIn: last, leadInKind: "label" };
  if (intro.kind === "heading" || intro.container || !last?.prose.endsWith(".")) return undefined;
  const section = document.sectionAt(intro.start);
  if (!section || !isGuardLabel(section.title)) return undefined;
  const [heading, ...between] = spansIn(document.outline.blocks, {
    start: section.start,
    end: intro.end,
  });
  return heading?.kind === "heading" && !between.some((block) => block.container)
    ? labelAbove(document, heading)
    : undefined;
}

function leadInAbove(document: Document, block: Block): Context | undefined {
  const listIntro = listIntroOf(document, block);
  const colon = colonAbove(document, block.quoteIntro) ?? colonAbove(document, listIntro);
  if (colon || !listIntro || listIntro.kind === "code") return colon;
  // A paragraph with no words, such as `[!WARNING]`, stands between nothing.
  return listIntro.quoted && splitOnce(document, listIntro).length === 0
    ? leadInAbove(document, listIntro)
    : labelAbove(document, listIntro);
}

/** The block just above a code block, comments and other code blocks aside, unless that is in a table. */
export function codeIntroOf(document: Document, code: Block): Block | undefined {
  const since = { start: document.sectionAt(code.start)?.start ?? 0, end: code.start };
  const above = spansIn(document.outline.blocks, since).findLast(
    ({ start, kind, container }) =>
      !document.isHidden(start) && !(kind === "code" && container?.start === code.container?.start),
  );
  return above?.kind === "cell" ? undefined : above;
}

/** What names a cell's row: the first cell, or the next one when that is only the row's number. */
function rowOf(document: Document, { firstCell, start }: Block): readonly Passage[] | undefined {
  if (!firstCell) return undefined;
  const first = splitOnce(document, firstCell);
  if (first.length !== 1 || !first.every(isRowNumber)) return first;
  const [next] = spansIn(document.outline.blocks, { start: firstCell.end, end: start });
  const named = next ? splitOnce(document, next) : [];
  return named.length > 0 ? named : first;
}

export function contextOf(document: Document, block: Block): Context {
  const { headCell } = block;
  const overCode = block.kind === "code" && colonAbove(document, codeIntroOf(document, block));
  return {
    ...(overCode || leadInAbove(document, block)),
    row: rowOf(document, block),
    column: headCell && splitOnce(document, headCell),
  };
}

/** A heading is split too, since its last sentence may be a lead-in. */
const splitOnce = perKey((document: Document, block: Block): readonly Passage[] =>
  splitBlock(document, block, contextOf(document, block)),
);

export function sentencesOf(document: Document, block: Block): readonly Passage[] {
  return block.kind === "code" || block.kind === "heading" ? [] : splitOnce(document, block);
}

/** The sentences that overlap `range`. Only their blocks are split. */
export function sentencesIn(document: Document, range: Span = document.body): Passage[] {
  const blocks = spansIn(document.outline.blocks, range);
  return blocks.flatMap((block) => spansIn(sentencesOf(document, block), range));
}

/** The source span of a span of a sentence's `text`. */
export function locate(document: Document, { offset }: Passage, { start, end }: Span): Span {
  return document.reading.toSource({ start: offset + start, end: offset + end });
}
