import { merge, spanAt, type Span } from "../text/span.js";
import type { Block } from "./outline.js";
import { tagsIn } from "./tags.js";

/**
 * HTML comments outside code. One that opens mid-paragraph and closes in a later one is plain text to CommonMark,
 * but its author meant to switch that text off, so it counts.
 */
export function findComments(
  text: string,
  from: number,
  code: readonly Span[],
  blocks: readonly Block[],
): Span[] {
  const comments: Span[] = [];
  let close = from;
  for (let start = text.indexOf("<!--", from); start >= 0;) {
    let end = start + 4;
    if (!spanAt(code, start) && text[start - 1] !== "\\") {
      if (close >= 0 && close < start + 2) close = text.indexOf("-->", start + 2);
      const block = spanAt(blocks, start);
      const opensBlock = block?.start === start;
      if (close >= 0 && (opensBlock || !spanAt(code, close)))
        comments.push({ start, end: (end = close + 3) });
      else if (opensBlock) comments.push({ start, end: (end = block.end) });
    }
    start = text.indexOf("<!--", end);
  }
  return comments;
}

/** Text in `<del>`, `<s>` or `<strike>`, which is struck as surely as with tildes. */
export function findStruckTags(text: string, code: readonly Span[]): Span[] {
  if (!text.includes("</") || !/<\/(?:del|s|strike)>/i.test(text)) return [];
  const struck: Span[] = [];
  let start: number | undefined;
  for (const tag of tagsIn(text)) {
    if (!/^(?:del|s|strike)$/.test(tag.name) || spanAt(code, tag.start)) continue;
    if (!tag.closing) start ??= tag.start;
    else if (start !== undefined) {
      struck.push({ start, end: tag.end });
      start = undefined;
    }
  }
  return merge(struck);
}
