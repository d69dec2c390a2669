/** Answers that the source gives by itself, without building a view. Each is given only where a full search would agree. */
import type { Document } from "../document/document.js";
import { mayCompose } from "../document/edits.js";
import { spansIn, type Span } from "../document/span.js";

/** A place where the source holds the phrase letter for letter, on one line and in plain sight. Undefined proves nothing. */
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

const squeezed = new WeakMap<Document, string | undefined>();

/** The source without marks or the spaces that touch them, or undefined where a view may hold a word that this lacks. */
function squeeze(document: Document): string | undefined {
  // A comment or struck text inside a word, or an escape in YAML, can make a word that the source does not spell.
  const isInWord = ({ start }: Span): boolean => /\S/.test(document.text[start - 1] ?? "");
  if (document.hidden.some(isInWord) || (document.frontmatter && /\\(?!")/.test(document.slice(document.frontmatter)))) return undefined;
  return document.text.replace(/ ?[*_`][*_` ]*/g, "");
}

/** Whether some word of a case-sensitive phrase is nowhere in the file. Most bans match nothing, and this says so. */
export function isPlainlyAbsent(phrase: string, document: Document): boolean {
  const word = (phrase.normalize().match(/[a-z]{3,}/g) ?? []).find((each) => !document.text.includes(each));
  if (word === undefined) return false;
  if (!squeezed.has(document)) squeezed.set(document, squeeze(document));
  return squeezed.get(document)?.includes(word) === false;
}
