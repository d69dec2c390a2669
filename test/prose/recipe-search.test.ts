import fc from "fast-check";
import { expect, test } from "vitest";
import { anyOf, anyOfMany, has, words } from "../../src/prose/recipes/search.js";
import { DEFINITE_MECHANISMS, MECHANISMS } from "../../src/prose/recipes/vocabulary.js";

const ENTRIES = [...Object.values(MECHANISMS).flat(), ...DEFINITE_MECHANISMS, "a?xe", "z{2}"];

test("no mechanism has a `|` outside a group, which grouping by letter would misread", () => {
  for (const entry of ENTRIES) {
    let outer = entry.replace(/\\.|\[[^\]]*\]/g, "");
    while (outer.includes("(")) outer = outer.replace(/\([^()]*\)/g, "");
    expect(outer, entry).not.toContain("|");
  }
});

test("entries that are grouped by letter are found in the same texts", () => {
  const [plain, grouped] = [words(anyOf(ENTRIES)), words(anyOfMany(ENTRIES))];
  const word = fc.constantFrom(...(ENTRIES.join(" ").match(/[a-z\d_]+/g) ?? []), "axe", "zz");
  const gap = fc.constantFrom(" ", ".", " -", "");
  fc.assert(
    fc.property(fc.array(fc.tuple(word, gap), { maxLength: 3 }), (parts) => {
      const text = parts.flat().join("");
      expect(has(text, grouped)).toBe(has(text, plain));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
