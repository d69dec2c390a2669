import fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../src/document/document.js";
import { findMatches } from "../src/pins/match.js";
import { isPlainlyAbsent, speltOut } from "../src/pins/shortcuts.js";
import { escapeRegExp } from "../src/text/messages.js";

const PHRASES = ["wing it", "wing", "> it", "cafe", "café it", "Kit", "it."];
const between = fc.constantFrom(
  "",
  "",
  "",
  " ",
  "*",
  "**",
  "`",
  "` ",
  "\n",
  "\n> ",
  "\\\n",
  "<!-- x -->",
  "<!--",
  "~~x~~",
  "~~",
  "<s>x</s>",
);
const spelling = fc.constantFrom(...PHRASES, "cafe\u0301 it", "\u212Ait", "w\\x69ng", "it\\.");
const frame = fc.constantFrom(
  ["", ""],
  ["> a\n", ""],
  ["<!-- ", " -->"],
  ["~~", "~~"],
  ['---\ndescription: "', '"\n---\n'],
);

/** One of the phrases, with markup in and around it. */
const text = fc
  .tuple(frame, spelling, fc.array(fc.tuple(fc.nat(8), between), { maxLength: 3 }))
  .map(([[before, after], words, cuts]) => {
    const broken = cuts.reduce(
      (each, [at, mark]) => each.slice(0, at) + mark + each.slice(at),
      words,
    );
    return before + broken + after;
  });

test("a shortcut never disagrees with a full search", () => {
  const taken = { absent: 0, spelt: 0 };
  const property = fc.property(text, (each) => {
    const document = new Document("a.md", each);
    const spans = [document.whole];
    for (const phrase of PHRASES) {
      // A pattern takes no shortcut.
      const search = (hidden) =>
        findMatches(
          { pattern: escapeRegExp(phrase).replace(" ", "\\s+") },
          { document, spans },
          { hidden },
        );
      if (isPlainlyAbsent(phrase, document) && ++taken.absent)
        expect([...search(true), ...search(false)], phrase).toEqual([]);
      if (speltOut(phrase, document, spans) && ++taken.spelt)
        expect(search(false), phrase).not.toEqual([]);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 3000 });
  expect(Math.min(taken.absent, taken.spelt)).toBeGreaterThan(500);
});
