/**
 * Rules out a phrase or pattern whose letters a file does not have, as is so for most bans, before any view is built.
 * Views differ in marks, spaces and typography, so they all have the same letters but for what they leave out whole.
 */
import type { Document } from "../document/document.js";
import { isComposed } from "../document/edits.js";
import { inlineMarkup } from "../document/inline-markup.js";
import { looseText } from "../text/bytes.js";
import type { Span } from "../text/span.js";
import { View } from "../text/view.js";
import type { Needle } from "./needle.js";
import { visibleTo } from "./views.js";

/** For each ASCII code, that of its lower case if it is a letter or digit, or 0. */
const LETTER_CODES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[A-Za-z\d]/.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
});

/** Its ASCII letters and digits, in lower case. On a whole file, `replace` takes several times as long. */
function lettersOf(text: string): string {
  const codes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    // An `if` here could not be predicted, and would take three times as long.
    const code = LETTER_CODES[Math.min(text.charCodeAt(at), 127)]!;
    codes[length] = code;
    length += (code + 255) >> 8;
  }
  return looseText(codes.subarray(0, length));
}

/** `&amp;`, even with marks inside it. It stands for other letters than its own. */
const hasEntity = (text: string): boolean => text.includes("&") && /&[\w#*`~\\]+;/.test(text);
/** An escape, a closing tag or a link, which a frontmatter value may be read without. */
const READ_OTHERWISE = /\\|<[*_`]*\/|\][*_`]*\(/;

/** The letters with and without hidden text and inline markup. Undefined where some view may have others. */
function readingsOf(document: Document): string[] | undefined {
  const { text, frontmatter, hidden } = document;
  if (frontmatter && READ_OTHERWISE.test(document.slice(frontmatter.yaml))) return undefined;
  if (!isComposed(document)) return undefined;
  const either = (spans: readonly Span[]): (readonly Span[])[] =>
    spans.length > 0 ? [[], spans] : [[]];
  const texts = either(hidden).flatMap((some) =>
    either(inlineMarkup(document)).map((more) => new View(text, [...some, ...more]).text),
  );
  return texts.some(hasEntity) ? undefined : texts.map(lettersOf);
}

/** Stands for a piece of a pattern that may match any letters, or none. */
const GAP = ".";
/** An escape or a class. */
const ATOM = /\\[^]|\[(?:\\[^]|[^\\\]])*\]/g;
const GROUP = /\([^()]*\)/g;
const REPEATED = /[^|](?:[?*+]|\{[\d,]+\})+/g;
/** An escape that is longer than two characters. */
const LONG_ESCAPE = /\\[cpPkux\d]/;

/** For each alternative of a pattern, the runs of letters that a match is sure to have. */
export function lettersNeeded(pattern: string): string[][] {
  if (LONG_ESCAPE.test(pattern)) return [[]];
  let outer = pattern.replace(ATOM, (atom) => (/^\\[^\w]|^\\[sbnt]/.test(atom) ? " " : GAP));
  for (let inner = ""; inner !== outer;) [inner, outer] = [outer, outer.replace(GROUP, GAP)];
  return outer
    .replace(REPEATED, (piece) => (piece.startsWith(" ") ? " " : GAP))
    .split("|")
    .map((branch) => branch.split(GAP).map(lettersOf).filter(Boolean));
}

/**
 * False only when no view of the document can hold a match.
 * @param written The needle's pattern, or one of its phrases.
 */
export function mayMatch(written: string, needle: Needle, document: Document): boolean {
  const { comments, struck, keeps } = visibleTo(written);
  const seesSomeHidden = !comments || !struck || keeps !== undefined;
  const isPhrase = needle.pattern === undefined;
  // A phrase is also looked for without its own links, tags and entities.
  const hasMarkup = isPhrase && (written.includes("&") || READ_OTHERWISE.test(written));
  const readings =
    needle.raw || seesSomeHidden || hasMarkup ? undefined : document.once(readingsOf);
  if (!readings) return true;
  const branches = isPhrase
    ? [[lettersOf(written.normalize())]]
    : lettersNeeded(written.normalize());
  return readings.some((letters) =>
    branches.some((runs) => runs.every((run) => letters.includes(run))),
  );
}
