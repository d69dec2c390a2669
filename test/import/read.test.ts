import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Disk } from "../../src/node/disk.js";
import type { TestFile } from "../../src/import/assertion.js";
import { readTestFile } from "../../src/import/read.js";
import { Workspace } from "../../src/project/workspace.js";

const root = mkdtempSync(join(tmpdir(), "skillpin-read-"));
afterAll(() => rmSync(root, { recursive: true }));
writeFileSync(join(root, "a.md"), "## Sow\n\nLabel each tray.\n\n## Water\n\nAt dawn.\n");

function read(code: string): TestFile {
  const path = join(root, "a.test.ts");
  writeFileSync(
    path,
    `import fs from "node:fs"; const a = fs.readFileSync("a.md", "utf8");\n${code}`,
  );
  return readTestFile(new Workspace(new Disk(), root), path);
}

const translations = (code: string) => read(code).assertions.map(({ translation }) => translation);

test.each([
  [
    'expect(a.toLowerCase()).toContain("tray")',
    "required_phrases",
    { phrase: "tray", ignore_case: true },
  ],
  [
    "assert.doesNotMatch(a, /wing.it/s)",
    "forbidden_phrases",
    { pattern: "wing.it", dot_all: true },
  ],
  [
    'expect(a.indexOf("tray")).toBeLessThan(a.indexOf("dawn"))',
    "order",
    { items: ["tray", "dawn"] },
  ],
  ['expect(a.split("tray").length).toBe(2)', "required_phrases", { phrase: "tray", count: 1 }],
  ['assert(a.includes("x") || a.includes("tray"))', "required_phrases", { any_of: ["x", "tray"] }],
  [
    'const i = a.indexOf("## Sow"); expect(a.slice(i, a.indexOf("## Water", i))).toContain("tray")',
    "required_phrases",
    { phrase: "tray", between: ["## Sow", "## Water"] },
  ],
])("translates %s", (code, list, entry: Record<string, unknown>) => {
  const drafts = [{ kind: "text", files: [join(root, "a.md")], list, entry }];
  const [marker] = (entry.items ?? entry.between ?? []) as string[];
  if (marker)
    drafts.push({ ...drafts[0], list: "required_phrases", entry: { phrase: marker, count: 1 } });
  expect(translations(`test("t", () => { ${code} })`)).toEqual([{ kind: "drafts", drafts }]);
});

test.each([
  'test.skip("t", () => expect(a).toContain("tray"))',
  'if (a.includes("Sow")) expect(a).toContain("tray")',
  'expect(a.slice(0, 30)).toContain("tray")',
  'expect(a.slice(a.indexOf("Reap"))).not.toContain("tray")',
  'let word = "tray"; if (process.env.X) word = "dawn"; expect(a).toContain(word)',
  'const words = ["tray"]; change(words); for (const word of words) expect(a).toContain(word)',
  'function unused() { expect(a).toContain("tray") }',
])("skips %s", (code) => {
  expect(translations(code)).toMatchObject([{ kind: "skipped" }]);
});

test("counts apart what is not about a file's text", () => {
  expect(translations("expect(sum(1, 2)).toBe(3)")).toEqual([{ kind: "other" }]);
});

test("names the line of a file that does not parse", () => {
  expect(read("const = 1").problem?.line).toBe(2);
});
