/** What a file says besides the words of its passages. Whatever is neither is layout. */
import type { Document } from "../document/document.js";
import { alertMarks, INLINE_TAG } from "../document/edits.js";
import type { Block } from "../document/outline.js";
import { closedTags, tagsIn } from "../document/tags.js";
import { passagesOf, type Passage } from "../passages/passages.js";
import { oneLine } from "../text/messages.js";
import {
  contains,
  merge,
  spanAt,
  spanOfMatch,
  spansIn,
  subtract,
  type Span,
} from "../text/span.js";

const TASK_BOX = /^\S+\s+(\[[ xX]\])\s*$/;

/** How many list items each block stands in. */
function nestingOf({ outline }: Document): Map<Block, number> {
  let open: Span[] = [];
  return new Map(
    outline.blocks.map((block) => {
      const { container, kind } = block;
      open = open.filter((item) => contains(item, block));
      if (container && kind !== "cell" && !open.includes(container)) open.push(container);
      return [block, open.length];
    }),
  );
}

function blockMarks({ document, block, first }: Passage): (string | false | undefined)[] {
  const { container, depth, lang, start } = block;
  const info = lang && document.slice({ start, end: document.lineAt(start).end });
  const opening = first && container && document.slice({ start: container.start, end: start });
  const level = document.once(nestingOf).get(block) ?? 0;
  return [
    level > 1 && `list level ${level}`,
    opening && TASK_BOX.exec(opening)?.[1]?.toLowerCase(),
    depth !== undefined && `level ${depth}`,
    info && oneLine(info.replace(/^[`~]+\s*/, "```")),
  ];
}

const linksOf = ({ outline }: Document): Document["outline"]["links"] =>
  outline.links.filter(({ kind }) => kind === "link" || kind === "reference");

/** A passage's links, heading level, fence language, list level and task box. */
export function markupOf(passage: Passage): string {
  const { document } = passage;
  const links = spansIn(document.once(linksOf), passage).map((link) => {
    const label = oneLine(document.reading.slice(link));
    return label !== link.url && !document.isHidden(link.start) && `[${label}](${link.url})`;
  });
  return [...blockMarks(passage), ...links].filter(Boolean).join(" ");
}

/** Text that is in no passage, such as a comment or a tag. */
export interface Aside extends Span {
  readonly document: Document;
  readonly text: string;
}

const matchesIn = (document: Document, range: Span, pattern: RegExp): Span[] =>
  Array.from(document.slice(range).matchAll(pattern), (match) => spanOfMatch(match, range.start));

/** Emphasis and line breaks are layout, in HTML too. */
function tagsOf({ text, code, body }: Document): Span[] {
  const closed = closedTags(text);
  return tagsIn(text).filter(({ name, start, end }) => {
    const isLayout = INLINE_TAG.test(name) && !text.slice(start, end).includes("=");
    return closed.has(name) && !isLayout && start >= body.start && !spanAt(code, start);
  });
}

/** A list or a map may have comments between its values. */
function frontmatterComments(document: Document): Span[] {
  const yaml = document.frontmatter?.yaml;
  if (!yaml) return [];
  const values = passagesOf(document);
  return matchesIn(document, yaml, /(?<!\S)#.*/g).filter(({ start }) => {
    const [word = ""] = /^#+ *\w*/.exec(document.text.slice(start, start + 40)) ?? [];
    return !spanAt(values, start)?.text.includes(word);
  });
}

export function asidesOf(document: Document): Aside[] {
  const { outline, body, text } = document;
  const definitions = outline.links.filter(({ kind }) => kind === "definition");
  // A definition that is used shows as its links' target.
  const uses = outline.links.filter(({ kind }) => kind === "reference");
  const used = new Set(uses.map(({ url }) => url));
  const known = [
    ...document.hidden,
    ...definitions.filter(({ url }) => !used.has(url)),
    ...alertMarks(text, outline.blocks),
    ...tagsOf(document),
    ...frontmatterComments(document),
  ];
  // Any other word between the blocks, such as a footnote's label.
  const strays = subtract(body, merge([...outline.blocks, ...definitions, ...known]))
    .flatMap((gap) => matchesIn(document, gap, /\S+/g))
    .filter((span) => /^(?!\[[xX]\]$).*\p{L}/u.test(document.slice(span)));
  return merge([...known, ...strays]).map((span) => ({
    ...span,
    document,
    text: oneLine(document.slice(span).replace(/\n[ \t>]*/g, " ")).normalize(),
  }));
}
