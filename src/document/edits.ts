/** The edits that turn a source text into its views. */
import type { Source } from "../text/source.js";
import { spanAt, spanOfMatch, type Span } from "../text/span.js";
import type { Edit } from "../text/view.js";
import type { Block } from "./outline.js";
import { tagsIn } from "./tags.js";

/** Each line break inside a paragraph or heading, with the space before it and the indentation and `>` markers after it. */
export function lineBreakEdits(text: string, blocks: readonly Block[]): Edit[] {
  const edits: Edit[] = [];
  let at = -1;
  for (const block of blocks) {
    if (block.kind !== "paragraph" && block.kind !== "heading") continue;
    const contentEnd = block.kind === "heading" ? text.lastIndexOf("\n", block.end - 1) : block.end;
    if (at < block.start) at = text.indexOf("\n", block.start);
    if (at < 0) break;
    for (; at >= 0 && at < contentEnd; at = text.indexOf("\n", at + 1)) {
      let start = at;
      let end = at + 1;
      while (text[start - 1] === " " || text[start - 1] === "\t") start--;
      while (text[end] === " " || text[end] === "\t" || (text[end] === ">" && block.quoted)) end++;
      edits.push({ start, end, text: " " });
    }
    if (at < 0) break;
  }
  return edits;
}

export const isComposed = ({ isLatin, text }: Source): boolean =>
  isLatin || text.normalize() === text;

/** Composes each character with its accents (NFC). */
export function compositionEdits(source: Source): Edit[] {
  if (isComposed(source)) return [];
  const edits: Edit[] = [];
  for (const cluster of source.text.matchAll(/[^\n][\p{M}\u1160-\u11ff]+|[^\0-\x7f]/gu)) {
    const composed = cluster[0].normalize();
    if (composed !== cluster[0]) edits.push({ ...spanOfMatch(cluster), text: composed });
  }
  return edits;
}

/** The backticks of inline code, with the one space of padding that CommonMark strips. */
export function codeMarks(text: string, codeSpans: readonly Span[]): Span[] {
  const marks: Span[] = [];
  codeSpans.forEach(({ start, end }) => {
    let width = 1;
    while (text[start + width] === "`") width++;
    if (
      text[start + width] === " " &&
      text[end - width - 1] === " " &&
      text.slice(start + width, end - width).trim() !== ""
    )
      width++;
    marks.push({ start, end: start + width }, { start: end - width, end });
  });
  return marks;
}

/** The backslash of each escape and hard line break outside code. */
export function escapeMarks(text: string, from: number, code: readonly Span[]): Span[] {
  const marks: Span[] = [];
  for (let at = text.indexOf("\\", from); at >= 0; at = text.indexOf("\\", at + 1)) {
    if (spanAt(code, at) || !/[!-/:-@[-`{-~\n]/.test(text[at + 1] ?? "")) continue;
    marks.push({ start: at, end: ++at });
  }
  return marks;
}

export const INLINE_TAG = /^(?:a|b|i|u|em|strong|code|kbd|mark|span|sub|sup|ins)$/;

/** Tags that are markup. Those that are not inline end a sentence, which a line break in the view stands for. */
export function tagEdits(text: string, closed: ReadonlySet<string>, code: readonly Span[]): Edit[] {
  if (closed.size === 0 && !text.includes("<br")) return [];
  return tagsIn(text)
    .filter((tag) => (closed.has(tag.name) || tag.name === "br") && !spanAt(code, tag.start))
    .map((tag) => ({
      start: tag.start,
      end: tag.end,
      text: INLINE_TAG.test(tag.name) ? "" : separates(text, tag) ? "\n" : " ",
    }));
}

/** A tag in mid-sentence, as in "never edit the <plan> block", separates nothing. */
function separates(text: string, tag: Span & { name: string; closing: boolean }): boolean {
  if (tag.name === "br") return !/^\s*\p{Ll}/u.test(text.slice(tag.end, tag.end + 8));
  const next = text.slice(tag.end, tag.end + 40);
  return tag.closing
    ? !/^\s*[\p{Ll},.;:]/u.test(next)
    : /^\s*[<\p{Lu}]/u.test(next) &&
        !/[\p{Ll},]\s*$/u.test(text.slice(Math.max(0, tag.start - 40), tag.start));
}

/** The `[!WARNING]` that turns a quote into an alert on GitHub. */
export function alertMarks(text: string, blocks: readonly Block[]): Span[] {
  if (!text.includes("[!")) return [];
  return blocks.flatMap(({ start, quoted }) => {
    const mark = quoted ? /^\\?\[![A-Za-z]+\\?\]/.exec(text.slice(start, start + 16)) : null;
    return mark ? [spanOfMatch(mark, start)] : [];
  });
}
