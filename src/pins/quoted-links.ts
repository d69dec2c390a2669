/** A phrase that quotes a link matches its words unlinked, but not when they lead somewhere else. */
import { Document } from "../document/document.js";
import { foldTypography } from "../document/typography.js";
import { oneLine } from "../text/messages.js";
import type { Runtime } from "../text/runtime.js";
import type { Span } from "../text/span.js";

export interface LabelledLink {
  readonly label: string;
  readonly url: string;
}

function linksIn(document: Document, range: Span): LabelledLink[] {
  return document.outline.links
    .filter(({ kind }) => kind === "link" || kind === "reference")
    .filter(({ start, end }) => start < range.end && end > range.start)
    .map((link) => ({
      label: foldTypography(document.reading.slice(link)).toLowerCase(),
      url: link.url.replace(/^\.\//, ""),
    }));
}

export function quotedLinks(phrase: string, runtime?: Runtime): LabelledLink[] {
  if (!phrase.includes("](")) return [];
  // The word in front keeps the phrase from opening a block.
  const document = new Document("entry.md", `x ${oneLine(phrase)}`, { runtime });
  return linksIn(document, document.whole);
}

export function linksElsewhere(quoted: LabelledLink, document: Document, match: Span): boolean {
  const links = linksIn(document, match).filter(
    ({ label }) => label !== "" && (label.includes(quoted.label) || quoted.label.includes(label)),
  );
  return links.length > 0 && !links.some(({ url }) => url === quoted.url);
}
