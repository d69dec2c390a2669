import fc from "fast-check";
import { expect, it } from "vitest";
import { allMatches, precompiled } from "../../src/text/regex.js";

it("finds what matchAll finds, wherever the expression last stopped", () => {
  const pattern = precompiled(/(?<!a)(b+)|’0/g);
  const texts = fc.string({ unit: fc.constantFrom("a", "b", "’", "0", "\n") });
  const placed = (matches) => Array.from(matches, (match) => [match.index, ...match]);
  const property = fc.property(texts, fc.nat(5), (text, lastIndex) => {
    const expected = placed(text.matchAll(new RegExp(pattern)));
    pattern.lastIndex = lastIndex;
    expect(placed(allMatches(text, pattern))).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});
