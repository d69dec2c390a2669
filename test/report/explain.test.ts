import fc from "fast-check";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { plainMarkdown } from "../../src/report/explain.js";

test.each(["@octocat", "#1", "GH-1", "https://example.com/a_b", "www.example.com", ":tada:"])(
  "%s is set as code, which GitHub does not link",
  (word) => expect(plainMarkdown(`see ${word} now`)).toBe(`see \`${word}\` now`),
);

test("markdown shows any text as it was written", () => {
  const parts = [
    "a",
    " b",
    "`",
    "|",
    "@a",
    "#1",
    "<b>",
    "[x](y)",
    "\\",
    "*",
    "_",
    "&amp;",
    "![",
    "~~",
  ];
  const parser = unified().use(remarkParse);
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts)), (some) => {
      const text = `x ${some.join("")} x`;
      const [{ children }] = parser.parse(plainMarkdown(text)).children as never as [
        { children: { type: string; value: string }[] },
      ];
      expect(children.filter(({ type }) => type !== "text" && type !== "inlineCode")).toEqual([]);
      expect(children.map(({ value }) => value).join("")).toBe(text);
    }),
    { seed: 1, numRuns: 300 },
  );
});
