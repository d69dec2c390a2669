import type { Document } from "../document/document.js";
import { contains, type Span } from "../text/span.js";
import { CODE_RUN, sentencesOf, type Sentence } from "./sentences.js";

/** A sentence, then the lead-ins above it. */
export function withLeadIns(sentence: Sentence): Sentence[] {
  const chain = [sentence];
  for (let above = sentence.leadIn; above; above = above.leadIn) chain.push(above);
  return chain;
}

/** The text of what governs a sentence most closely: the first cell of its row, or else its lead-in. */
export function nearestLeadIn({ rowHead, leadIn }: Sentence): string | undefined {
  return rowHead?.length ? rowHead.map(({ text }) => text).join(" ") : leadIn?.text;
}

/** Where `nearestLeadIn` stands in the source. */
export function leadInSpan({ rowHead = [], leadIn }: Sentence): Span | undefined {
  const [first, last] = [rowHead[0], rowHead.at(-1)];
  return first && last ? { start: first.start, end: last.end } : leadIn;
}

const withBackticks = ({ text, prose }: Sentence): string =>
  prose.replace(CODE_RUN, (code, at: number) => `\`${text.slice(at, at + code.length)}\``);

/** `nearestLeadIn` with its code in backticks, so that code is not taken for grammar. */
export function markedLeadIn({ rowHead, leadIn }: Sentence): string | undefined {
  return rowHead?.length ? rowHead.map(withBackticks).join(" ") : leadIn && withBackticks(leadIn);
}

/** The last sentence of the list item that a sentence's own item is nested in. */
export function parentItem(document: Document, { block }: Sentence): Sentence | undefined {
  const above = block.listIntro;
  const isNested = above?.container && contains(above.container, block);
  return isNested ? sentencesOf(document, above).at(-1) : undefined;
}

/** Whether it opens its block with "unless" or "except". */
export const opensException = ({ first, prose }: Sentence): boolean =>
  first && /^[^\w\uE000]*(?:unless|except)\b/i.test(prose);
