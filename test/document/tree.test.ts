import { describe, expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { NODE } from "../../src/node/runtime.js";
import { PORTABLE } from "../../src/text/runtime.js";

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

describe.each([
  ["remark", PORTABLE],
  ["the native parser", NODE],
])("with %s", (_, runtime) => {
  const body = `# Café\n\n<path> is 🎉*it*, see [a](b.md).\n\n${"Go on. ".repeat(200)}End.\n`;

  test.each([
    ["frontmatter", `---\nname: é🎉\n---\n${body}`],
    [
      "a BOM and CRLF",
      `\uFEFF---\nname: a\n---\n${body.replace("🎉", "")}`.replaceAll("\n", "\r\n"),
    ],
    ["no frontmatter", body.replace("🎉", "🎉 ")],
  ])("a tree's values and positions are the file's own, with %s", (_, saved) => {
    const document = new Document("a.md", saved, { runtime });
    const nodes = nodesOf(document.tree);
    expect(nodes.find(({ type }) => type === "html").value).toBe("<path>");
    for (const { type, value, position } of nodes) {
      const { start, end } = position;
      expect(start).toMatchObject(document.position(start.offset));
      if (type === "text") expect(document.text.slice(start.offset, end.offset)).toBe(value);
    }
  });
});

test("frontmatter is a yaml node", () => {
  expect(new Document("a.md", "---\nname: a\n---\nGo.").tree.children).toMatchObject([
    { type: "yaml", value: "name: a", position: { start: { offset: 0 }, end: { offset: 15 } } },
    { type: "paragraph", position: { start: { line: 4 } } },
  ]);
});

test("a file that is not markdown has an empty tree", () => {
  expect(new Document("a.sh", "# Go").tree.children).toEqual([]);
});
