import fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { passagesIn, passagesOf } from "../../src/passages/passages.js";
import { sentencesIn } from "../../src/passages/sentences.js";
import { piecesOf, tokensOf } from "../../src/prose/tokens.js";

const read = (text) => passagesOf(new Document("a.md", text));
const keys = (text) => read(text).map(({ key }) => key);

const SKILL = `---
description: >
  Ships a
  release.
metadata:
  tools: [Read, "Bash"]
---
# Ship it. Now

Be **quick**. Run:

- The tests
  \`\`\`sh
  npm test
    --all
  \`\`\`
`;

test("a file is its frontmatter values, headings, sentences and code blocks", () => {
  expect(read(SKILL).map(({ form, key }) => [form, key])).toEqual([
    ["frontmatter", "description: Ships a release."],
    ["frontmatter", "metadata.tools: Read\nBash"],
    ["heading", "Ship it. Now"],
    ["sentence", "Be quick."],
    ["sentence", "Run:"],
    ["sentence", "The tests"],
    ["code", "npm test\n  --all"],
  ]);
  expect(read(SKILL).at(-1)).toMatchObject({ leadIn: { text: "Run:" } });
  expect(read(SKILL).at(-1)?.section?.title).toBe("Ship it. Now");
});

test("broken frontmatter still has its values", () => {
  expect(keys("---\nname: a\ndescription: Use: when\n---\n")).toEqual([
    "name: a",
    "description: Use: when",
  ]);
});

test.each([
  ["Don't wait — *go*…", "Don’t\nwait - go..."],
  ["Run `make all`.", "Run make\nall."],
  ["    a\n      b", "> ~~~sh\n> a  \n>   b\n> ~~~"],
])("%j has the key of %j", (a, b) => expect(keys(a)).toEqual(keys(b)));

test.each([
  ["Run `a -- b`.", "Run `a - b`."],
  ['Say `"a"`.', "Say `“a”`."],
  ["Keep it < 3.", "Keep it > 3."],
])("%j has not the key of %j", (a, b) => expect(keys(a)).not.toEqual(keys(b)));

test("a range gives the very passages that the whole file has there", () => {
  const offset = fc.nat(SKILL.length);
  const property = fc.property(offset, offset, (start, length) => {
    const document = new Document("a.md", SKILL);
    const range = { start, end: start + length + 1 };
    const some = passagesIn(document, range);
    const all = passagesOf(document).filter((one) => one.start < range.end && start < one.end);
    expect(some.map((one) => all.indexOf(one))).toEqual(all.map((_, index) => index));
    expect(sentencesIn(document, range).every((one) => some.includes(one))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("words are cut at marks, at a contraction, and between Chinese characters", () => {
  expect(tokensOf("Don’t push v2's tag, it can't 删除x").join(" ")).toBe(
    "do not push v2 tag it can not 删 除 x",
  );
});

test("a cell knows its row and its column", () => {
  const cell = read("| Who | May |\n|---|---|\n| Bots | Never push |").at(-1);
  expect(cell).toMatchObject({ row: [{ text: "Bots" }], column: [{ text: "May" }] });
});

test("the pieces of a text make it up again", () => {
  const unit = fc.constantFrom("a", "n't", "'s", "1", ".", " ", "\n", "删", "😀", "-", "İ");
  const property = fc.property(fc.string({ unit }), (text) => piecesOf(text).join("") === text);
  fc.assert(property, { seed: 1 });
});
