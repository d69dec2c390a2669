/** Terms: words that match in any case, markup and regular inflection. */
import { withoutMarkup } from "../document/inline-markup.js";
import { ANY_DASH, foldCharacters, TYPED_DASH, typographyEdits } from "../document/typography.js";
import { listOf, quote } from "../text/messages.js";
import { anyOf, hasLetterOrDigit, sequence } from "../text/regex.js";
import { spanOfMatch, type Span } from "../text/span.js";
import { View } from "../text/view.js";
import { formsOf } from "./endings.js";
import { anyWord, literal } from "./tokens.js";
import { TURNING_SUFFIXES } from "./vocabulary.js";

/** The end of "read-only" or "can't". */
const TURNING_END = sequence([/^/, anyOf(`-${anyWord(TURNING_SUFFIXES)}`, /['’]t/), /\b/], "i");

/** A term with no letter or digit is about its very characters. */
const isFolded = hasLetterOrDigit;
const foldTerm = (term: string): string =>
  isFolded(term)
    ? foldCharacters(withoutMarkup(term).replace(/(?<=\w)\u2014(?=\w)/g, " - "))
    : term;

function sourceFor(words: string): string {
  const parts = words.split(/([a-z]+|\s+)/).map((part) => {
    if (/^\s+$/.test(part)) return "\\s+";
    if (!/^[a-z]+$/.test(part)) return literal(part);
    return anyOf(...formsOf(part).sort((a, b) => b.length - a.length));
  });
  return parts.join("");
}

function expressionFor(term: string): RegExp {
  const plain = foldTerm(term)
    .normalize()
    .toLowerCase()
    .replace(/`|(\*{1,3})(?=\S)(.*?\S)\1/g, "$2")
    .replaceAll("`", "")
    .replace(/(?<!\w)_(\S.*?)_(?!\w)/g, "$1");
  return new RegExp(plain.trim().split(TYPED_DASH).map(sourceFor).join(ANY_DASH.source), "gi");
}

/** Scripts that put no spaces between words start at U+2E80, and have no word edges to keep. */
function isWordCharacter(character = ""): boolean {
  return character < "\x80"
    ? /\w/.test(character)
    : character < "\u2e80" && /[\p{L}\p{N}]/u.test(character);
}

/** Undefined for a text whose characters are plain already. */
function plainView(written: string): View | undefined {
  const edits = typographyEdits(written);
  return edits.length === 0 ? undefined : new View(written, edits);
}

/** A term that is compiled once, for many texts. */
export function searchForTerm(term: string): (text: string) => Span[] {
  const expression = expressionFor(term);
  return (text) => matchesOf(expression, text, isFolded(term) ? plainView(text) : undefined);
}

/** Where a term stands as whole words. "Non-blocking" does not say `block`, nor "read-only" `read`, nor "can't" `can`. */
function matchesOf(expression: RegExp, written: string, view: View | undefined): Span[] {
  const text = view?.text ?? written;
  // A dash joins no words: "reject it—only then" does not say "it-only".
  const isDash = (at: number): boolean =>
    /[\u2014\u2015]/.test(written.charAt(view?.sourceStart(at) ?? at));
  const found: Span[] = [];
  expression.lastIndex = 0;
  for (let match; (match = expression.exec(text));) {
    const { start, end } = spanOfMatch(match);
    const joined =
      (isWordCharacter(text[start - 1]) && isWordCharacter(text[start])) ||
      (isWordCharacter(text[end - 1]) && isWordCharacter(text[end]));
    const turned =
      /\bnon-$/i.test(text.slice(Math.max(0, start - 5), start)) ||
      (TURNING_END.test(text.slice(end, end + 6)) && !isDash(end));
    if (joined || turned || end === start) expression.lastIndex = start + 1;
    else found.push(view?.toSource({ start, end }) ?? { start, end });
  }
  return found;
}

export const describeTerms = (groups: readonly (readonly string[])[]): string =>
  listOf(
    groups.map((group) =>
      listOf(
        group.map((term) => quote(term)),
        "or",
      ),
    ),
  );
