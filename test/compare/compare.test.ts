import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "../../src/compare/compare.js";
import { renamedFile, renamedSection, renamesAmong } from "../../src/compare/renamed.js";
import { Document } from "../../src/document/document.js";
import { passagesOf } from "../../src/passages/passages.js";

const RULE = "Never retag a version that is already published.";
const OTHER = "Always sign the archive with the release key.";
const fenced = (code) => `\`\`\`sh\n${code}\n\`\`\``;
const read = (text, file = "a.md") => passagesOf(new Document(file, text));

const versionOf = (files) =>
  new Map(
    Object.entries<string>(typeof files === "string" ? { "a.md": files } : files).map(
      ([file, text]) => [file, read(text, file)],
    ),
  );
const comparisonOf = (before, after) => compare(versionOf(before), versionOf(after));

/** The texts of each old passage's successors. */
function successors(before, after) {
  const comparison = comparisonOf(before, after);
  const olds = comparison.before.get("a.md")!;
  return olds.map((old) => comparison.successorsOf(old).map(({ text }) => text));
}

test.each([
  [
    "a heading by what is under it",
    `## Rules\n\n${RULE}\n\n## Keys\n\n${OTHER}`,
    `## Signing\n\n${OTHER}\n\n## Limits\n\n${RULE}`,
    [["Limits"], [RULE], ["Signing"], [OTHER]],
  ],
  [
    "a heading and its only subheading by their depths",
    `## Rules\n\n### Tags\n\n${RULE}`,
    `## Limits\n\n### Versions\n\n${RULE}`,
    [["Limits"], ["Versions"], [RULE]],
  ],
  ["a deleted section with nothing", `## Rules\n\n${RULE}`, `## Keys\n\n${OTHER}`, [[], []]],
  [
    "code blocks by their lines",
    `${fenced("npm ci\nnpm test")}\n\n${fenced("git fetch\ngit branch -d old")}`,
    `${fenced("git fetch\ngit branch -D old")}\n\n${fenced("npm ci\nnpm run lint")}`,
    [["npm ci\nnpm run lint"], ["git fetch\ngit branch -D old"]],
  ],
  [
    "frontmatter by its key",
    "---\nname: a\nmodel: b\n---\n",
    "---\nmodel: a\nname: c\n---\n",
    [["c"], ["a"]],
  ],
  ["a sentence with the heading that it became", RULE, `## ${RULE}`, [[RULE]]],
  ["a sentence with the code that now holds it", RULE, fenced(`# ${RULE}`), [[`# ${RULE}`]]],
  [
    "a twin under a renamed heading with itself",
    `## A\n\n${RULE}\n\n## B\n\n${OTHER} ${RULE}`,
    `## A\n\n## C\n\n${OTHER} ${RULE}`,
    [["A"], [], ["C"], [OTHER], [RULE]],
  ],
])("pairs %s", (_title, before, after, expected) => {
  expect(successors(before, after)).toEqual(expected);
});

test("each of thousands of nearly alike sentences finds its own successor", () => {
  const trays = Array.from({ length: 2000 }, (_, tray) => tray);
  const now = (tray) => `Do not move tray ${tray} during a run.`;
  const before = trays.map((tray) => `Never touch tray ${tray} during a run.`).join("\n\n");
  const after = trays.toReversed().map(now).join("\n\n");
  expect(successors(before, after)).toEqual(trays.map((tray) => [now(tray)]));
});

test("a file is renamed to the new one that got most of it", () => {
  const before = { "a.md": `${RULE} ${OTHER} Go.`, "b.md": "Start here." };
  const renamed = (after) => renamedFile(comparisonOf(before, after), "a.md");
  expect(renamed({ "c.md": `${RULE} ${OTHER}`, "d.md": "Go." })).toBe("c.md");
  expect(renamed({ "a.md": "Go.", "c.md": `${RULE} ${OTHER}` })).toBe("a.md");
  expect(renamed({ "b.md": `Start here. ${RULE} ${OTHER}` })).toBeUndefined();
  expect(renamed({ "c.md": "Go." })).toBeUndefined();
});

test("a section is followed to its new title in another file", () => {
  const comparison = comparisonOf(`## Rules\n\n${RULE}`, { "b.md": `# Limits\n\n${RULE}` });
  const { document } = comparison.before.get("a.md")![0]!;
  const found = renamedSection(comparison, document, document.sections[0]!);
  expect([found?.document.path, found?.section.title]).toEqual(["b.md", "Limits"]);
});

test("two things are not renamed to one", () => {
  const both = `${RULE} ${OTHER}`;
  expect(renamesAmong([RULE, OTHER], [both], read).size).toBe(1);
});

const words = fc
  .array(fc.constantFrom(..."tag shelf tray sign push main never".split(" ")), {
    minLength: 1,
    maxLength: 4,
  })
  .map((each) => each.join(" "));
const block = fc.oneof(
  words.map((text) => `${text}.`),
  words.map((text) => `## ${text}`),
  words.map(fenced),
);
const markdown = fc.array(block, { maxLength: 10 }).map((blocks) => blocks.join("\n\n"));
const RUNS = { seed: 19, numRuns: 100 };

test("an unchanged text pairs each passage with itself", () => {
  const property = fc.property(markdown, (text) => {
    const comparison = comparisonOf(text, text);
    for (const old of comparison.before.get("a.md")!)
      expect(comparison.successorsOf(old).map(({ start }) => start)).toEqual([old.start]);
  });
  fc.assert(property, RUNS);
});

test("successors and sources agree", () => {
  const property = fc.property(markdown, markdown, (before, after) => {
    const comparison = comparisonOf(before, after);
    for (const old of comparison.before.get("a.md")!)
      for (const now of comparison.after.get("a.md")!)
        expect(comparison.sourcesOf(now).includes(old)).toBe(
          comparison.successorsOf(old).includes(now),
        );
  });
  fc.assert(property, RUNS);
});
