import { expect, it } from "vitest";
import { Document } from "../../src/document/document.js";

it.each([
  ["    ```sh\n    a\n    ```\n", undefined],
  ["- a\n\n      ```\n      b\n", undefined],
  ["```\n", ""],
  ["````\n```sh\n", ""],
  ["```sh\n```sh\n```\n", "sh"],
])("the language of %j is %j", (text, lang) => {
  expect(new Document("a.md", text).codeBlocks.map((block) => block.lang)).toEqual([lang]);
});
