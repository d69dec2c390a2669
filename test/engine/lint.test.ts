import fc from "fast-check";
import { expect, test } from "vitest";
import { lintFiles } from "../../src/index.js";

test("generated markdown and YAML never throw, and every position is inside its file", async () => {
  const soup = (pieces) =>
    fc
      .array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" })
      .map((parts) => parts.join(""));
  const common = [
    "\n",
    "\n",
    "\r\n",
    " ",
    "  ",
    "\t",
    "- ",
    ": ",
    "#",
    "'",
    '"',
    "[",
    "]",
    "*",
    "🌱",
    "e\u0301",
    "\uFEFF",
    "\\",
    "|",
    ">",
    "a",
    "---\n",
  ];
  const markdown = soup([
    ...common,
    "## A",
    "`",
    "```",
    "**",
    "~~",
    "<!--",
    "-->",
    "<x>",
    "</x>",
    "](b.md#c)",
    "TODO: ",
    "$2.40",
    "Never go. ",
    "if not,",
    "jq",
  ]);
  const yaml = soup([
    ...common,
    "{",
    "}",
    ",",
    "&a ",
    "*a",
    "<<: ",
    "? ",
    "!",
    "name: ",
    "description: ",
    "required_phrases:",
    "phrase: ",
    "budget: ",
  ]);
  const valid = JSON.stringify({
    required_phrases: [
      "Never go on",
      { phrase: "a", section: "A", whole_sentence: true },
      { phrase: "a", in: "description" },
    ],
    forbidden_phrases: ["a", { pattern: "\\S$" }, { phrase: "é", between: ["a", "#"] }],
    required_conditions: [{ when: "a", never: "go" }],
    validation_prose: [{ in: "body" }],
    notation: [{ forbid: ["fields", "code_fences"] }],
    budget: { max_bytes: 30 },
  });
  await fc.assert(
    fc.asyncProperty(
      yaml,
      markdown,
      fc.oneof(yaml, fc.constant(valid)),
      async (head, body, pins) => {
        const files = {
          "a/SKILL.md": `---\ndescription: ${head}\n---\n${body}`,
          "a/b.md": body,
          "a/invariants.yaml": pins,
        };
        for (const finding of (await lintFiles(files)).findings) {
          const places = [
            finding,
            { ...finding, line: finding.endLine, column: finding.endColumn },
            ...finding.related,
          ];
          for (const { path, line, column } of places) {
            const text = files[path].replace(/^\uFEFF/, "").split(/\r\n?|\n/)[line - 1];
            expect(column >= 1 && column <= text.length + 1, JSON.stringify(finding)).toBe(true);
          }
          expect(
            finding.endLine - finding.line || finding.endColumn - finding.column,
          ).toBeGreaterThanOrEqual(0);
        }
      },
    ),
    { seed: 20, numRuns: 300 },
  );
});
