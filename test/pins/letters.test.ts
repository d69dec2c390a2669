import fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { lettersNeeded, mayMatch } from "../../src/pins/letters.js";
import { findMatches } from "../../src/pins/match.js";

test.each([
  ["never\\s+push", [["neverpush"]]],
  [
    "colou?r|\\bgr[ae]y",
    [
      ["colo", "r"],
      ["gr", "y"],
    ],
  ],
  ["(?<!not )run (a|(b|c))+ now{2}", [["run", "no"]]],
  ["a\\|b|", [["ab"], []]],
  ["\\x41BC", [[]]],
])("a match of /%s/ needs %j", (pattern, runs) => {
  expect(lettersNeeded(pattern)).toEqual(runs);
});

test("a ban whose letters are not in the file is ruled out", () => {
  const document = new Document("a.md", "Keep **following** the [plan](a.md).\n");
  expect(mayMatch("wing it", { phrase: "wing it" }, document)).toBe(false);
  expect(mayMatch("wing.*it", { pattern: "wing.*it" }, document)).toBe(false);
});

test("whatever a pattern matches has the letters that it is said to need", () => {
  const piece = fc.constantFrom(
    ...["a", "b", "ab", " ", ".", "\\.", "\\s", "\\w", "\\b", "[ab]", "[^a]", "\\(", "\\|", "|"],
    ...["a?", "b*", "a+?", "b{0,2}", " ?", "(a|b)", "(?:a(b))?", "(?!b)", "(?<=a)", "\\x61", "^"],
  );
  const text = fc.string({ unit: fc.constantFrom(..."aab .(|"), maxLength: 8 });
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), text, (pieces, written) => {
      const pattern = pieces.join("");
      const letters = written.replace(/\W/g, "");
      const has = lettersNeeded(pattern).some((runs) => runs.every((run) => letters.includes(run)));
      expect(has || !new RegExp(pattern).test(written)).toBe(true);
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test("a ban hits whatever would meet the same words as a requirement", () => {
  const word = (plain: string) =>
    fc.constantFrom(
      ...[plain, `**${plain}**`, `\`${plain}\``, `[${plain}](to.md "Title")`, `<b>${plain}</b>`],
      ...["<!-- no -->", "~~no~~", "\u200b", "&shy;"].map((gap) => plain[0] + gap + plain.slice(1)),
      ...[`&#${plain.charCodeAt(0)};`, `\\x${plain.charCodeAt(0).toString(16)}`].map(
        (first) => first + plain.slice(1),
      ),
    );
  const words = fc.tuple(word("wing"), word("it")).map((pair) => pair.join(" "));
  const places = fc.constantFrom("Do @.\n", "> Do\n> @.\n", '---\ndescription: "Do @"\n---\n');
  const needles = fc.oneof(
    fc.constantFrom({ phrase: "wing it" }, { pattern: "wing\\s+it" }),
    words.map((phrase) => ({ phrase })),
  );
  fc.assert(
    fc.property(words, places, needles, (written, place, needle) => {
      const document = new Document("a.md", place.replace("@", written));
      const count = (hidden: boolean) =>
        findMatches(needle, { document, spans: [document.whole] }, { hidden }).length;
      expect(count(true)).toBeGreaterThanOrEqual(count(false));
    }),
    { seed: 3, numRuns: 600 },
  );
});
