import fc from "fast-check";
import { expect, test } from "vitest";
import { foldCharacters } from "../../src/document/typography.js";

const PLAIN_FORMS = {
  a: "a",
  " ": " ",
  "& ": "& ",
  é: "é",
  "’": "'",
  "”": '"',
  "—": "-",
  "\u00a0": " ",
  "\u200b": "",
  "&amp;": "&",
  "&#8217;": "'",
  "x漢 字x": "x漢字x",
};

test("a character folds alike, whatever else the text holds", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...Object.entries(PLAIN_FORMS))), (pieces) => {
      const written = pieces.map(([each]) => each).join("");
      expect(foldCharacters(written)).toBe(pieces.map(([, plain]) => plain).join(""));
    }),
    { seed: 1, numRuns: 500 },
  );
});
