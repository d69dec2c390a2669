import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesOf, searchFor } from "../../src/pins/needle.js";
import { escapeRegExp } from "../../src/text/messages.js";
import { spanOfMatch, type Span } from "../../src/text/span.js";

const SEEDED = { seed: 1, numRuns: 2000 };
const piece = fc.constantFrom("a", "b", "ab", ".", " ", "\n", "\u00a0", "😀");
const textOf = (maxLength: number): fc.Arbitrary<string> =>
  fc.array(piece, { maxLength }).map((pieces) => pieces.join(""));

const allMatches = (expression: RegExp, text: string): Span[] =>
  Array.from(text.matchAll(expression), (match) => spanOfMatch(match));

test("a phrase is found where an expression of its words finds it", () => {
  fc.assert(
    fc.property(textOf(4), textOf(40), fc.boolean(), (phrase, text, raw) => {
      const words = raw ? [phrase] : phrase.trim().split(/\s+/);
      const expression = new RegExp(words.map(escapeRegExp).join("\\s+"), "g");
      expect([...searchFor(phrase, { phrase, raw })(text)]).toEqual(allMatches(expression, text));
    }),
    SEEDED,
  );
});

test("an expression gives the matches that matchAll does, empty ones included", () => {
  const expressions = fc.constantFrom(/a*/g, /a*/gu, /^|b/gm, /(?=\s)/gu, /.b?/gu);
  fc.assert(
    fc.property(expressions, textOf(20), (expression, text) => {
      expect([...matchesOf(expression, text)]).toEqual(allMatches(new RegExp(expression), text));
    }),
    SEEDED,
  );
});
