/** Which of a file's emphasis, code and escape marks a pattern spells out. The others are layout to it. */
import type { Document } from "../document/document.js";
import { spansIn, type Span } from "../document/span.js";
import { compilePattern, type Needle } from "./needle.js";

/** How a pattern writes each kind of mark. An underscore inside a word is no mark. */
const KINDS = { "*": /\\\*|(?<!\\)\[[^\]]*\*/, "`": /`/, _: /(?<![a-z\d])_|_(?![a-z\d])/i, "\\": /\\\\/ } as const;
const PAIR = /(\\\*\\\*|\\\*|`).+?\1/g;

export const quotedKinds = (pattern: string): string[] =>
  Object.entries(KINDS).flatMap(([mark, written]) => (written.test(pattern) ? [mark] : []));

/** Undefined for a piece that means nothing outside its pattern. */
function standingAlone(piece: string, needle: Needle): RegExp | undefined {
  if (/\||\\[1-9k]/.test(piece.replace(/\([^()]*\)/g, ""))) return undefined;
  try {
    const { source, flags } = compilePattern(piece, needle);
    return new RegExp(source, flags.replace("g", "y"));
  } catch {
    return undefined;
  }
}

/** A pair such as `\*\*Rule\*\*` quotes the marks of the text that it matches. A mark by itself quotes all of its kind. */
export function unquotedMarks(pattern: string, needle: Needle, document: Document): Span[] {
  const pairs: RegExp[] = [];
  const rest = pattern.replace(PAIR, (piece) => {
    const pair = standingAlone(piece, needle);
    if (pair) pairs.push(pair);
    return pair ? " " : piece;
  });
  const kinds = quotedKinds(rest);
  const { marks, text } = document;
  const view = document.view();
  const quoted = new Set<Span>();
  for (const mark of marks) {
    if (kinds.some((kind) => text[mark.start] === kind || text[mark.end - 1] === kind)) quoted.add(mark);
    const { start, end } = view.fromSource(mark);
    for (const pair of pairs) {
      for (let at = start; at < end; at++) {
        pair.lastIndex = at;
        if (pair.test(view.text)) spansIn(marks, view.toSource({ start: at, end: pair.lastIndex })).forEach((each) => quoted.add(each));
      }
    }
  }
  return marks.filter((mark) => !quoted.has(mark));
}
