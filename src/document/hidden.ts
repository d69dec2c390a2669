import { anyOf, sequence } from "../text/regex.js";
import { merge, spanAt, spanOfMatch, type Span } from "../text/span.js";
import type { Block, Link } from "./outline.js";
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

/** `[//]: # (text)`, as written where it parses as no definition: below a line of text, or with brackets in it. */
const COMMENT_LINE = /\[(?<=^[ \t>]*\[)(?:\/\/|comment|_)\]: *(?:#|<>)(?:[ \t].*)?$/gim;

/** Link definitions that lead nowhere, which is how markdown itself writes a comment. */
export function findLinkComments(
  text: string,
  from: number,
  code: readonly Span[],
  links: readonly Link[],
): Span[] {
  if (!text.includes("]:")) return [];
  const lines = Array.from(text.slice(from).matchAll(COMMENT_LINE), (line) =>
    spanOfMatch(line, from),
  );
  return merge([
    ...links.filter(({ kind, url }) => kind === "definition" && (url === "#" || url === "")),
    ...lines.filter(({ start }) => !spanAt(code, start)),
  ]);
}

/** `"text"`, `'text'` or `(text)` */
const TITLE = anyOf(/"(?:\\[^]|[^"\\])*"/, /'(?:\\[^]|[^'\\])*'/, /\((?:\\[^]|[^()\\])*\)/);
const LAST_TITLE = sequence([/(?<!\]:|\]\(|\s)\s+/, TITLE, /\s*$/]);

/** The title of each link, image and definition, with the space before it. */
export function findLinkTitles(text: string, links: readonly Link[]): Span[] {
  return merge(
    links.flatMap(({ kind, start, end }) => {
      if (kind === "reference") return [];
      const written = text.slice(start, kind === "definition" ? end : end - 1);
      const title = /["')\s]/.test(written.slice(-1)) && LAST_TITLE.exec(written);
      return title ? [spanOfMatch(title, start)] : [];
    }),
  );
}
