import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../command.js";

const guide = readFileSync("docs/replace-prose-tests.md", "utf8").replaceAll("\r\n", "\n");

function sample(files = {}) {
  const dir = project();
  cpSync("test/fixtures/prose-tests", dir.root, { recursive: true });
  return dir.write(files);
}

test("the guide's sample is imported, and a second run adds what was mended", async () => {
  const dir = sample();
  const imported = async () => (await dir.run(["import", "tests"])).stdout;
  const afterHeader = (name: string) =>
    dir
      .read(name)
      .replaceAll("\r\n", "\n")
      .replace(/^[^]*?\n\n/, "");
  expect(await imported()).toMatchInlineSnapshot(`
    "Wrote skillpin.yaml: 1 pin
    Wrote skills/release/invariants.yaml: 8 pins

    Skipped 1: It fails today in AGENTS.md.
      tests/test_agents.py:11

    Imported 5 of 6 assertions on the text of files.
    1 test file can now be deleted:
      tests/release.spec.js
    "
  `);
  const pins = afterHeader("skills/release/invariants.yaml");
  expect(pins).toContain(/```yaml\n([^]*?)```/.exec(guide)[1]);
  expect(pins).toMatchInlineSnapshot(`
    "required_phrases:
      # tests/release.spec.js
      - all_of: [Never force-push a shared branch, Never move a published tag]
        why: published history is never rewritten
      - phrase: Update the changelog
        between: ['## Steps', '## Boundaries']
        why: CI publishes from tags, so the tests come first
      - all_of: ['## Steps', Run the tests]
        count: 1
        in: file
        why: CI publishes from tags, so the tests come first

    forbidden_phrases:
      # tests/release.spec.js
      - pattern: unpublish|delete the tag
        ignore_case: true
        file: references/rollback.md
        why: published history is never rewritten

    order:
      # tests/release.spec.js
      - items: ['## Steps', '## Boundaries']
        in: file
        why: CI publishes from tags, so the tests come first
      - items: [Run the tests, Push the tag]
        in: file
        why: CI publishes from tags, so the tests come first
    "
  `);
  expect(afterHeader("skillpin.yaml")).toMatchInlineSnapshot(`
    "documents:
      - files: [AGENTS.md]
        required_phrases:
          # tests/test_agents.py
          - phrase: Never commit to main
            why: main is protected
    "
  `);
  dir.write({ "AGENTS.md": `${dir.read("AGENTS.md")}Sign every commit.\n` });
  expect(await imported()).toMatchInlineSnapshot(`
    "Added to skillpin.yaml: 1 pin

    Imported 6 of 6 assertions on the text of files.
    2 test files can now be deleted:
      tests/release.spec.js
      tests/test_agents.py
    "
  `);
  expect(await dir.found()).toEqual([]);
});

test("a dry run writes nothing, and its JSON is that of a real one", async () => {
  const dir = sample().commit();
  const dry = await dir.json(["import", "--dry-run", "tests/*"]);
  expect((await dir.run(["import", "--dry-run", "tests"])).stdout).toContain("+documents:");
  expect(dir.git("status", "--porcelain")).toBe("");
  expect(await dir.json(["import", "tests"])).toEqual(dry);
  expect(await dir.json(["import", "tests"])).toEqual({ ...dry, written: [] });
});

test("a test file that does not parse is named, and the others are imported", async () => {
  const dir = sample({ "tests/bad.test.ts": "const a = 1;\nconst = ;\n" });
  const { status, problems, imported } = await dir.json(["import", "tests"]);
  expect(problems).toMatchObject([{ path: "tests/bad.test.ts", line: 2 }]);
  expect([status, imported.length]).toEqual([1, 5]);
});

test.each([
  ["gone.test.ts", "gone.test.ts does not exist."],
  ["skills", "No test files found in skills."],
])("%s is an error", async (path, message) => {
  const { status, stderr } = await sample().run(["import", path]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
