import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../command.js";

const guide = readFileSync("docs/replace-prose-tests.md", "utf8").replaceAll("\r\n", "\n");

function sample(files = {}) {
  const dir = project();
  cpSync("test/fixtures/prose-tests", dir.root, { recursive: true });
  return dir.write(files);
}

test("the guide shows what is printed and written", async () => {
  const dir = sample();
  const block = (text: string) => `\n${text.replaceAll("\r\n", "\n")}\`\`\``;
  const afterHeader = (name: string) => dir.read(name).replace(/^[^]*?\n\r?\n/, "");
  expect(guide).toContain(block((await dir.run(["import", "tests"])).stdout));
  for (const name of ["tests/release.spec.js", "skills/release/invariants.yaml", "skillpin.yaml"])
    expect(guide).toContain(block(afterHeader(name)));
  dir.write({ "AGENTS.md": `${dir.read("AGENTS.md")}Sign every commit.\n` });
  expect(guide).toContain(block((await dir.run(["import", "tests"])).stdout));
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
