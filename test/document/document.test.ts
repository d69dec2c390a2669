import fc from "fast-check";
import { expect, test } from "vitest";
import { type Finding } from "../../src/index.js";
import { lintSkill, skill } from "../helpers.js";

const RUNS = { seed: 1, numRuns: 60 };

/** What starts a block's first line, and each later one. */
const container = fc.constantFrom<[string, string]>(
  ["", ""],
  ["- ", "  "],
  ["1. ", "   "],
  ["> ", "> "],
  ["> - ", ">   "],
);
const ending = fc.constantFrom("\n", "\r\n");

const PINS = {
  required_phrases: [
    { id: "phrase", phrase: "refuse the stale branch" },
    { id: "pattern", pattern: "delete an? \\w+ file" },
  ],
  required_conditions: [
    { id: "then", when: "stale branch", then: "refuse", qualifier: "before merging" },
    { id: "never", when: "locked file", never: "delete" },
  ],
  forbidden_phrases: [
    { id: "ban", phrase: "skip the tests" },
    { id: "ban-pattern", pattern: "wait \\w+ hours" },
  ],
};

function slice(text: string, { line, column, endLine, endColumn }: Finding): string {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return text.slice(starts[line - 1]! + column - 1, starts[endLine - 1]! + endColumn - 1);
}

const filler = fc.array(
  fc.constantFrom(
    "🚀",
    "𝒳y",
    "cafe\u0301",
    "日本語",
    "**bold**",
    "`code`",
    "a\\_b",
    "&amp;",
    "a\tb",
  ),
  {
    maxLength: 6,
  },
);

test.each<[string, string[]]>([
  ["Always refuse the stale branch before merging. Never delete a locked file.", []],
  ["Do not refuse the stale branch before merging. Now delete a locked file.", ["never", "then"]],
  ["Always refuse the branch. Never delete a file.", ["never", "pattern", "phrase", "then"]],
  [
    "Never delete a locked file, and skip the tests or wait two hours.",
    ["ban", "ban-pattern", "phrase", "then"],
  ],
])("layout never changes the verdicts on %j", async (text, failing) => {
  const words = text.split(" ");
  const styles = fc.array(fc.record({ wrap: fc.boolean(), bold: fc.boolean() }), {
    minLength: words.length,
    maxLength: words.length,
  });
  const property = fc.asyncProperty(
    container,
    styles,
    ending,
    async ([first, later], style, eol) => {
      const body = words.map(
        (word, i) =>
          (i === 0 ? first : style[i]!.wrap ? `\n${later}` : " ") +
          (style[i]!.bold ? word.replace(/\w+/, "**$&**") : word),
      );
      const findings = await lintSkill("", PINS, {
        "SKILL.md": skill(`${body.join("")}\n`).replaceAll("\n", eol),
      });
      expect(findings.map(({ id }) => id).sort()).toEqual(failing);
    },
  );
  await fc.assert(property, RUNS);
});

test.each<[string, object, string]>([
  ["a ban", { forbidden_phrases: ["Drop 🔥 tables"] }, "Drop 🔥 tables"],
  ["a banned pattern", { forbidden_phrases: [{ pattern: "🔥 t\\w+" }] }, "🔥 tables"],
  [
    "a lost condition",
    { required_conditions: [{ when: "empty", then: "drop" }] },
    "Drop 🔥 tables now.",
  ],
  [
    "a late phrase",
    { required_phrases: [{ phrase: "tables now", within_bytes: 1 }] },
    "tables now",
  ],
  ["an item out of order", { order: [["tables", "Drop 🔥"]] }, "Drop 🔥"],
])("the range of %s slices back to its text", async (_, pins, named) => {
  const property = fc.asyncProperty(
    container,
    filler,
    fc.boolean(),
    ending,
    async ([first, later], words, wrap, eol) => {
      const gap = wrap ? `\n${later}` : " ";
      const body = `Top ${words.join(" ")}\n\n${first}See ${words.join(" ")} here. ${"Drop 🔥 tables now.".replaceAll(" ", gap)} Done.\n`;
      const text = skill(body).replaceAll("\n", eol);
      const findings = await lintSkill("", pins, { "SKILL.md": text });
      expect(findings.map((finding) => slice(text, finding))).toEqual([
        named.replaceAll(" ", gap).replaceAll("\n", eol),
      ]);
    },
  );
  await fc.assert(property, RUNS);
});
