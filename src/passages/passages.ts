/** All that a file says, in order. Each passage is made once, when its block is first asked about. */
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { CODE } from "../prose/masked.js";
import { perKey } from "../text/per-key.js";
import { overlaps, spansIn, type Span } from "../text/span.js";
import { frontmatterPassages } from "./frontmatter.js";
import { Passage } from "./passage.js";
import { contextOf, sentencesOf, splitBlock } from "./sentences.js";

export type { Form, Passage } from "./passage.js";

const CLOSING_FENCE = /^\s*(?:`{3,}|~{3,})$/;

/** Without its fences, and without the indentation or the `>` of what it stands in. */
function codeOf(document: Document, block: Block): string {
  const before = document.slice({ start: document.lineAt(block.start).start, end: block.start });
  const quotes = new RegExp(`^(?:[ \\t]*>){0,${before.split(">").length - 1}}`);
  const [first = "", ...rest] = document.slice(block).split("\n");
  const lines = rest.map((line) => line.replace(quotes, "").trimEnd());
  if (block.lang === undefined)
    lines.unshift(before.replace(quotes, "").replace(/\S/g, " ") + first.trimEnd());
  else if (CLOSING_FENCE.test(lines.at(-1) ?? "")) lines.pop();
  const indents = lines.filter(Boolean).map((line) => line.search(/\S/));
  const indent = indents.reduce((a, b) => Math.min(a, b), Infinity);
  const code = lines.map((line) => line.slice(indent)).join("\n");
  return code.replace(/^\n+/, "").trimEnd().normalize();
}

function codePassages(document: Document, block: Block): Passage[] {
  const text = document.isHidden(block.start) ? "" : codeOf(document, block);
  if (text === "") return [];
  const { start, end } = block;
  const content = { start, end, text, prose: CODE.repeat(text.length), offset: 0, first: true };
  return [new Passage(document, block, { ...content, form: "code" }, contextOf(document, block))];
}

/** A heading is one passage, however many sentences it has. */
const headingPassages = (document: Document, block: Block): Passage[] =>
  splitBlock(document, block, {}, { isWhole: true });

const passagesOfBlock = perKey((document: Document, block: Block): readonly Passage[] => {
  if (block.kind === "code") return codePassages(document, block);
  return block.kind === "heading" ? headingPassages(document, block) : sentencesOf(document, block);
});

/** The passages that overlap `range`. */
export function passagesIn(document: Document, range: Span): Passage[] {
  const { frontmatter, outline } = document;
  const values =
    frontmatter && overlaps(frontmatter.yaml, range) ? document.once(frontmatterPassages) : [];
  const body = spansIn(outline.blocks, range).flatMap((block) => passagesOfBlock(document, block));
  return spansIn([...values, ...body], range);
}

const allPassages = (document: Document): Passage[] => passagesIn(document, document.whole);

export const passagesOf = (document: Document): readonly Passage[] => document.once(allPassages);
