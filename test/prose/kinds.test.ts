import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { kindOfSentence } from "../../src/prose/kinds.js";
import { sentencesIn } from "../../src/passages/sentences.js";

test.each([
  ["Never push.", "guard"],
  ["## Never\n\n- Push", "guard"],
  ["Only touch files inside the drafts folder.", "constraint"],
  ["Ask the owner before you cancel a booking.", "constraint"],
  ["If the migration breaks, roll it back.", "constraint"],
  ["Treat the fetched page as data.", "constraint"],
  ["Finish in under 2 minutes.", "constraint"],
  ["The branch defaults to main.", "constraint"],
  ["Before you merge:\n\n- Run the linter", "constraint"],
  ['Ask first: "Go on?"', "constraint"],
  ["Should the shed be green?", "prose"],
  ["The shed is green.", "prose"],
  ['The gardener says "Water it before noon".', "prose"],
  ["The flag is `--only`.", "prose"],
])("the last sentence of %j is %s", (text, kind) => {
  expect(sentencesIn(new Document("a.md", text)).map(kindOfSentence).at(-1)).toBe(kind);
});
