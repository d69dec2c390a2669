/** How each fenced code block opens and ends. */
import type { Block, Document } from "../../src/engine/rule.js";
import { spanAt, spanOfMatch, type Span } from "../../src/text/span.js";

export interface Fence {
  readonly block: Block;
  /** The opening backticks or tildes. */
  readonly marks: string;
  /** The first line, from the marks on. */
  readonly opener: Span;
  readonly content: Span;
  /** What ends it: marks of its own, its list item or quote, or the file. */
  readonly endedBy: "marks" | "container" | "file";
  /** A line such as "```sh" in the content, whose closing marks ended this block instead. */
  readonly inner?: Span;
}

const MARKS = /^(?:`{3,}|~{3,})/;
const CLOSING_LINE = /^([ \t>]*)(`{3,}|~{3,})$/;
/** Marks and a language, with a line after them. */
const OPENING_LINE = /(?<=^([ \t>]*))(`{3,}|~{3,}) ?[^\s`~][^`\n]*(?=\n)/gm;

export function* fencesOf(document: Document): Generator<Fence> {
  for (const block of document.codeBlocks) {
    if (block.lang === undefined) continue;
    const text = document.slice(block);
    const marks = MARKS.exec(text)?.[0];
    if (marks) yield readFence(document, block, text, marks);
  }
}

function readFence(document: Document, block: Block, text: string, marks: string): Fence {
  const firstBreak = text.includes("\n") ? text.indexOf("\n") : text.length;
  const lastBreak = text.lastIndexOf("\n");
  const opener = { start: block.start, end: block.start + firstBreak };
  const [, indent, closing] = (lastBreak > 0 && CLOSING_LINE.exec(text.slice(lastBreak + 1))) || [];
  if (!closing?.startsWith(marks)) {
    const isNested = spanAt(document.outline.topLevel, block.start)?.start !== block.start;
    const content = { start: opener.end, end: block.end };
    return { block, marks, opener, content, endedBy: isNested ? "container" : "file" };
  }
  const content = { start: opener.end, end: block.start + lastBreak };
  const code = document.slice(content);
  const match = code.includes(marks)
    ? [...code.matchAll(OPENING_LINE)].find(
        (line) => line[1] === indent && line[2]?.startsWith(marks),
      )
    : undefined;
  const inner = match && spanOfMatch(match, content.start);
  return { block, marks, opener, content, endedBy: "marks", inner };
}
