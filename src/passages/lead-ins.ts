import type { Document } from "../document/document.js";
import { contains, type Span } from "../text/span.js";
import { sentencesOf, type Passage } from "./sentences.js";
import { startsWithException } from "../prose/negation.js";
import { isRowNumber } from "../prose/numbering.js";

/** The text of what governs a sentence most closely: the first cell of its row, or else its lead-in. */
export function nearestLeadIn({ row, leadIn }: Passage): string | undefined {
  return row?.length ? row.map(({ text }) => text).join(" ") : leadIn?.text;
}

/** As `nearestLeadIn`, without layout. */
export const leadInKeyOf = ({ row, leadIn }: Passage): string =>
  row?.length ? row.map(({ key }) => key).join(" ") : (leadIn?.key ?? "");

/** The number that opens the table row of a later cell. */
export function rowNumberOf({ document, block: { firstCell } }: Passage): string | undefined {
  const [first, ...rest] = firstCell ? sentencesOf(document, firstCell) : [];
  return first && rest.length === 0 && isRowNumber(first) ? first.text : undefined;
}

/** Where `nearestLeadIn` stands in the source. */
export function leadInSpan({ row = [], leadIn }: Passage): Span | undefined {
  const [first, last] = [row[0], row.at(-1)];
  return first && last ? { start: first.start, end: last.end } : leadIn;
}

/** The last sentence of the list item that a sentence's own item is nested in. */
export function parentItem(document: Document, { block }: Passage): Passage | undefined {
  const above = block.listIntro;
  const isNested = above?.container && contains(above.container, block);
  return isNested ? sentencesOf(document, above).at(-1) : undefined;
}

/** Whether it opens its block with "unless" or "except". */
export const opensException = ({ first, prose }: Passage): boolean =>
  first && startsWithException(prose);
