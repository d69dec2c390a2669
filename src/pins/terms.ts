/** Terms: the words that a condition or a read must keep, in any of their forms. */
import { isMap } from "yaml";
import { text } from "../config/scalars.js";
import {
  described,
  either,
  list,
  map,
  mapped,
  needing,
  oneOrMore,
  refined,
  type Value,
} from "../config/shape.js";
import type { Document } from "../document/document.js";
import { CODE, codeIn, outsideCode, withCodeMasked } from "../prose/masked.js";
import { locate, type Passage } from "../passages/sentences.js";
import { searchForTerm } from "../prose/terms.js";
import { perKey } from "../text/per-key.js";
import { contains, spansIn, type Span } from "../text/span.js";
import type { Scope } from "./scope.js";
import { plain } from "./strictness.js";

const term = refined(text, (value) =>
  /[^\s*_`]/.test(value) ? undefined : "holds only markup, which terms ignore.",
);
const anyTerm = needing(
  map({ any_of: described("Terms, any one of which counts.", list(term, { min: 1 })) }),
  ["any_of"],
);
/** Every inner list needs one of its terms. */
export const terms = oneOrMore(
  either(
    isMap,
    mapped(anyTerm, (value) => value.any_of),
    mapped(term, (value) => [value]),
  ),
);

export type Terms = Value<typeof terms>;

export type TermTest = (sentence: Passage, word: Span, term: string) => boolean;

/** A term's code is exact, and is no part of a longer word of code: `--force` is not in `--force-with-lease`. */
function hasCodeOf(term: string, { text, prose }: Passage, { start, end }: Span): boolean {
  const masked = withCodeMasked(term.trim());
  const goesOn = (at: number): boolean => prose[at] === CODE && /\S/.test(text.charAt(at));
  if (masked.prose.startsWith(CODE) && goesOn(start - 1)) return false;
  if (masked.prose.endsWith(CODE) && goesOn(end)) return false;
  return codeIn(masked).every((code) => text.slice(start, end).includes(code));
}

const searchOf = perKey((_: Document, term: string) => searchForTerm(term));

/** Where a term stands in some text of a document. It is compiled once for all of them. */
export const termIn = (document: Document, term: string, text: string): Span[] =>
  searchOf(document, term)(text);

/** The groups of which no term stands in the sentences, inside the scope, and passes the test. */
export function missingTerms(
  groups: Terms,
  sentences: readonly Passage[],
  { document, spans }: Scope,
  test: TermTest = () => true,
): Terms {
  const stands = (term: string, sentence: Passage): boolean =>
    termIn(document, term, sentence.text).some((word) => {
      if (!hasCodeOf(term, sentence, word)) return false;
      const at = locate(document, sentence, word);
      return spansIn(spans, at).some((span) => contains(span, at)) && test(sentence, word, term);
    });
  return groups.filter(
    (group) => !group.some((term) => sentences.some((sentence) => stands(term, sentence))),
  );
}

/** Whether `now` asks for all that `was` did. */
export function keepsTerms(was: Terms = [], now: Terms = []): boolean {
  const words = (term: string): string =>
    ` ${outsideCode(plain(term), (prose) => prose.toLowerCase())} `;
  return was.every((group) =>
    now.some((other) =>
      other.every((term) => group.some((each) => words(term).includes(words(each)))),
    ),
  );
}
