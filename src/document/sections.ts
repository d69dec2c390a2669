import type { Span } from "../text/span.js";
import type { Block } from "./outline.js";

/** A heading and all under it, subsections too. */
export interface Section extends Span {
  /** The heading's text, without markup. */
  readonly title: string;
  readonly depth: number;
  readonly heading: Span;
  readonly parent?: Section;
}

export function sectionsOf(
  blocks: readonly Block[],
  textEnd: number,
  read: (span: Span) => string,
): Section[] {
  const sections: (Section & { end: number })[] = [];
  const open: (Section & { end: number })[] = [];
  for (const heading of blocks) {
    const { depth } = heading;
    if (depth === undefined) continue;
    for (let last = open.at(-1); last && last.depth >= depth; last = open.at(-1)) {
      last.end = heading.start;
      open.pop();
    }
    const section = {
      start: heading.start,
      end: textEnd,
      title: titleOf(read(heading)),
      depth,
      heading,
      parent: open.at(-1),
    };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

function titleOf(heading: string): string {
  const plain = /^#{1,6} ((?:[!-~]+ )*[!-~]*[^\s#])$/.exec(heading)?.[1];
  if (plain) return plain;
  const text = heading.replace(/\n[ \t>]*(?:=+|-+)$/, "").replace(/\s+/g, " ");
  return /^#{1,6}(?: |$)/.test(text)
    ? text.replace(/^#+/, "").replace(/ #+$/, "").trim()
    : text.trim();
}
