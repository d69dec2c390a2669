/** What the source says of a phrase by itself, without building a view. Each answer is one that a full search would give. */
import type { Document } from "../document/document.js";
import { mayCompose } from "../document/edits.js";
import { spanAt, spansIn, type Span } from "../text/span.js";

/**
 * A place where the source holds the phrase letter for letter, on one line and in plain sight. Undefined proves nothing.
 */
export function speltOut(
  phrase: string,
  document: Document,
  spans: readonly Span[],
): Span | undefined {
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

const isLetter = (code: number): boolean => code >= 97 && code <= 122;

/**
 * Whether a case-sensitive phrase is certainly in no view of the file. Marks and line breaks hold no letters, so a
 * match's lower-case letters follow each other in the source too, unless a comment or struck text comes between.
 */
export function isPlainlyAbsent(phrase: string, document: Document): boolean {
  const { text, frontmatter, hidden } = document;
  // In the source, an accented letter may be a plain one and an accent.
  const letters = /^[\0-\x7f]{0,40}/.exec(phrase.normalize())![0].replace(/[^a-z]/g, "");
  // An escape in YAML can make a letter, or use one up.
  if (letters === "" || (frontmatter && /\\(?!")/.test(document.slice(frontmatter)))) return false;
  for (let start = -1; (start = text.indexOf(letters[0]!, start + 1)) >= 0;) {
    let matched = 1;
    for (let at = start + 1; at < text.length && matched < letters.length; at++) {
      const code = text.charCodeAt(at);
      if (code === letters.charCodeAt(matched)) matched++;
      else if (isLetter(code)) break;
      else if ((text[at] === "<" || text[at] === "~") && spanAt(hidden, at)) return false;
    }
    if (matched === letters.length) return false;
  }
  return true;
}
