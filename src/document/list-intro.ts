/** Markdown runs two lists together when only tags stand between them. To a reader, the tag ends the first. */
import { contains, firstEnding, spanAt, spansIn, type Span } from "../text/span.js";
import type { Document } from "./document.js";
import type { Block } from "./outline.js";
import { tagsIn } from "./tags.js";

/** What stands between each pair of tags. An inner pair comes before the pair around it. */
function tagContents(document: Document): Span[] {
  const contents: Span[] = [];
  const open = new Map<string, number[]>();
  const tags = document.text.includes("</") ? tagsIn(document.text) : [];
  for (const { name, closing, start, end } of tags) {
    if (spanAt(document.code, start)) continue;
    const starts = open.get(name) ?? [];
    open.set(name, starts);
    const from = closing ? starts.pop() : void starts.push(end);
    if (from !== undefined) contents.push({ start: from, end: start });
  }
  return contents;
}

/** The block that introduces the list that `block` is in. */
export function listIntroOf(document: Document, block: Block): Block | undefined {
  const { listIntro } = block;
  if (!listIntro) return undefined;
  const { blocks } = document.outline;
  const tagAround = ({ start }: Span): Span | undefined =>
    document.once(tagContents).find((content) => contains(content, { start, end: start + 1 }));
  const tag = tagAround(block);
  if (tag === tagAround(firstEnding(blocks, listIntro.end) ?? block)) return listIntro;
  const above = tag ? spansIn(blocks, { start: tag.start, end: block.start }) : [];
  const isOwn = (each: Block): boolean => (each.container?.start ?? -1) < (tag?.start ?? 0);
  return isOwn(block) ? undefined : above.findLast(isOwn);
}
