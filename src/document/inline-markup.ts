/** Markup around words that a reader does not see: a link's brackets and target, the `<>` of a URL, and inline tags. */
import { spanAt, spanOfMatch, type Span } from "../text/span.js";
import { View } from "../text/view.js";
import type { Document } from "./document.js";
import { INLINE_TAG } from "./edits.js";
import { closedTags, tagsIn } from "./tags.js";

/** `<https://example.com>` or `<me@example.com>` */
const AUTOLINK = /<(?:[a-z][a-z\d+.-]*:\/\/|mailto:|[\w.+-]+@)[^\s<>]+>/gi;
/** `[label](target)`, with the label captured. An image is no link. */
const LINK = /(?<![!\\])\[([^[\]]+)\]\((?:[^()]|\([^()]*\))*\)/g;

function angleMarks(text: string): Span[] {
  if (!text.includes("<")) return [];
  const closed = closedTags(text);
  const tags = closed.size === 0 ? [] : tagsIn(text);
  const brackets = Array.from(text.matchAll(AUTOLINK), (link) => spanOfMatch(link)).flatMap(
    ({ start, end }) => [
      { start, end: start + 1 },
      { start: end - 1, end },
    ],
  );
  return brackets.concat(tags.filter(({ name }) => INLINE_TAG.test(name) && closed.has(name)));
}

function findMarkup({ markdown, text, code, outline }: Document): readonly Span[] {
  if (!markdown) return [];
  return outline.linkMarks.concat(angleMarks(text).filter(({ start }) => !spanAt(code, start)));
}

export const inlineMarkup = (document: Document): readonly Span[] => document.once(findMarkup);

/** The inline code of a piece of markdown that is not parsed, such as a phrase. */
export const looseCode = (text: string): Span[] =>
  text.includes("`") ? Array.from(text.matchAll(/(`+)[^`]+\1/g), (code) => spanOfMatch(code)) : [];

/** The same markup in a piece that is not parsed. */
export function looseMarkup(text: string): Span[] {
  if (!text.includes("<") && !text.includes("](")) return [];
  const links = [...text.matchAll(LINK)].flatMap((link) => {
    const { start, end } = spanOfMatch(link);
    return [
      { start, end: start + 1 },
      { start: start + 1 + (link[1] ?? "").length, end },
    ];
  });
  const code = looseCode(text);
  return links.concat(angleMarks(text)).filter(({ start }) => !spanAt(code, start));
}

export function withoutMarkup(text: string): string {
  const marks = looseMarkup(text);
  return marks.length === 0 ? text : new View(text, marks).text;
}
