/** The frontmatter values that are prose. The others are data, where a `*` is a glob and no mark. */
import { visit } from "yaml";
import { contains, merge, spanOfMatch, type Span } from "../text/span.js";
import { View, type Edit } from "../text/view.js";
import { spanOfNode } from "../text/yaml.js";
import type { Document } from "./document.js";
import { looseMarks } from "./loose-marks.js";
import { frontmatterText, frontmatterYaml, type Value } from "./metadata.js";

const PROSE_KEYS = ["description", "when_to_use"];
/** A `|` block keeps its line breaks. Only one that is plainly in mid-sentence is a wrap. */
const WRAP = /(?<=[^\s.!?:])[ \t]*\n[ \t]*(?=[a-z])(?![\w-]+:)/g;
const FOLD = /(?<=\S)[ \t]*\n[ \t]+(?=\S)/g;
const MAY_MARK = /[*`]|(?<![a-z\d])_|\\n_/i;

/** The line breaks inside frontmatter values that YAML reads as a space, and the wraps of prose in a `|` block. */
export function foldEdits(document: Document): Edit[] {
  const span = document.frontmatter?.yaml;
  const root =
    span && /\n[ \t]/.test(document.slice(span)) ? frontmatterYaml(document)?.root : undefined;
  if (!span || !root) return [];
  const edits: Edit[] = [];
  visit(root, {
    Scalar(_, node) {
      const { start, end } = spanOfNode(node);
      const isLiteral = node.type === "BLOCK_LITERAL";
      if (
        isLiteral &&
        !PROSE_KEYS.some((key) => frontmatterText(document, key)?.start === span.start + start)
      )
        return;
      const written = document.slice({ start: span.start + start, end: span.start + end });
      const header = isLiteral || node.type === "BLOCK_FOLDED" ? written.indexOf("\n") : -1;
      for (const fold of written.matchAll(isLiteral ? WRAP : FOLD))
        if (fold.index > header)
          edits.push({ ...spanOfMatch(fold, span.start + start), text: " " });
    },
  });
  return edits;
}

/** Maps a value back to where it is written. YAML only drops quotes, escapes and indentation, so the two align. */
function align(document: Document, written: Value, without: readonly Span[] = []): View {
  const { text } = document;
  const value = written.value.normalize().trim();
  const edits: Edit[] = [];
  const isBlock = /[|>]/.test(text.charAt(written.start));
  const start = isBlock ? Math.min(document.lineAt(written.start).end, written.end) : written.start;
  let at = start;
  let matched = 0;
  for (const word of value.matchAll(/[A-Za-z0-9]+|\S/g)) {
    const found = text.slice(at, Math.min(written.end, at + 200 + word[0].length)).indexOf(word[0]);
    const between = value.slice(matched, word.index);
    if (found < 0 || (found === 0 && between !== "")) continue;
    if (found > 0) edits.push({ start: at, end: at + found, text: between });
    at += found + word[0].length;
    matched = word.index + word[0].length;
  }
  edits.push({ start: at, end: written.end, text: value.slice(matched) });
  return new View(text, edits.concat(without), { start, end: written.end });
}

function marksOf(document: Document, written: Value): Span[] {
  if (!MAY_MARK.test(written.value)) return [];
  const view = align(document, written);
  return looseMarks(view.text).map((mark) => view.toSource(mark));
}

/** The frontmatter's code marks, and the emphasis in its prose. */
export function frontmatterMarks(document: Document): Span[] {
  const yaml = document.frontmatter?.yaml;
  if (!yaml || !MAY_MARK.test(document.slice(yaml))) return [];
  const ticks = [...document.slice(yaml).matchAll(/^[^`\n]*`.*/gm)]
    .flatMap((line) => looseMarks(line[0], yaml.start + line.index))
    .filter(({ start }) => document.text[start] === "`");
  const prose = PROSE_KEYS.flatMap((key) => frontmatterText(document, key) ?? []);
  return merge([
    ...ticks.filter((tick) => !prose.some((value) => contains(value, tick))),
    ...prose.flatMap((value) => marksOf(document, value)),
  ]);
}

export interface Description {
  readonly marks: readonly Span[];
  /** As parsed, then unwrapped, then without its emphasis, then without its code marks too. Those that are the same count once. */
  readonly views: readonly View[];
  /** Unwrapped, and without some of its marks. */
  readonly without: (marks: readonly Span[]) => View;
}

export const descriptionOf = (document: Document): Description | undefined =>
  document.once(readDescription);

function readDescription(document: Document): Description | undefined {
  const written = frontmatterText(document, "description");
  if (!written) return undefined;
  const marks = marksOf(document, written);
  const unwrapped = { ...written, value: written.value.normalize().replace(WRAP, " ") };
  const without = (some: readonly Span[]): View => align(document, unwrapped, some);
  const emphasis = marks.filter(({ start }) => document.text[start] !== "`");
  const all = [align(document, written), ...(written.value.includes("\n") ? [without([])] : [])];
  if (marks.length > 0) all.push(without(emphasis), without(marks));
  return {
    marks,
    without,
    views: all.filter((view, index) => view.text !== all[index - 1]?.text),
  };
}
