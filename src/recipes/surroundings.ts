import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { sentencesIn, sentencesOf, type Passage } from "../passages/sentences.js";
import type { Surroundings } from "../prose/sentence.js";
import { spansIn, type Span } from "../text/span.js";

const REACH = { sentences: 3, characters: 1500 };

function until(blocks: readonly Block[]): Block[] {
  const end = blocks.findIndex(({ kind }) => kind !== "paragraph");
  return blocks.slice(0, end < 0 ? REACH.sentences + 1 : Math.min(end, REACH.sentences + 1));
}

export function surroundingsOf(document: Document, block: Block, at: Span): Surroundings {
  const { blocks } = document.outline;
  const heading = document.sectionAt(at.start)?.title ?? "";
  if (block.kind === "cell") {
    const row = sentencesIn(document, block.container ?? block).filter(
      ({ start }) => start !== at.start,
    );
    return { before: [], after: [], row: row.slice(0, 12), heading };
  }
  const behind = { start: at.start - REACH.characters, end: at.start };
  const ahead = { start: at.end, end: at.end + REACH.characters };
  const within =
    (range: Span) =>
    (near: Block): Passage[] =>
      spansIn(sentencesOf(document, near), range);
  const before = until(spansIn(blocks, behind).reverse())
    .reverse()
    .flatMap(within(behind))
    .reverse()
    .slice(0, REACH.sentences);
  const after = until(spansIn(blocks, ahead)).flatMap(within(ahead)).slice(0, 2);
  const leadIn = sentencesOf(document, block)[0]?.leadIn;
  return {
    before: leadIn && !before.includes(leadIn) ? [...before, leadIn] : before,
    after,
    row: [],
    heading,
  };
}
