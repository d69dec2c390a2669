import type { Document } from "../document/document.js";
import { mayCompose } from "../document/edits.js";
import { spansIn, type Span } from "../document/span.js";

/**
 * A place where the source holds the phrase letter for letter, on one line and in plain sight. Most pins are settled so,
 * without building a view. Undefined proves nothing.
 */
export function speltOut(phrase: string, document: Document, spans: readonly Span[]): Span | undefined {
  const wanted = phrase.trim();
  // Unwrapping takes out the `>` that opens a quoted line.
  if (wanted === "" || wanted.startsWith(">") || wanted.includes("\n")) return undefined;
  for (const span of spans) {
    const at = document.slice(span).indexOf(wanted);
    if (at < 0) continue;
    const found = { start: span.start + at, end: span.start + at + wanted.length };
    const takesAccent = mayCompose(document.text.slice(found.start, found.end + 1));
    return takesAccent || spansIn(document.hidden, found).length > 0 ? undefined : found;
  }
  return undefined;
}
