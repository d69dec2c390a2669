import { expect, test } from "vitest";
import { lintFiles, lintPaths, SkillpinError } from "../src/index.js";
import { project } from "./command.js";
import { skill } from "./helpers.js";

const PINS =
  "required_phrases:\n  - phrase: Never force-push a shared branch\n    id: push\n    why: It loses commits.\n";
const FILES = {
  "a/SKILL.md": skill("Never force-push a public branch."),
  "a/invariants.yaml": PINS,
  "b/SKILL.md": skill("Go.", "b"),
};

test("the library gives what the JSON format prints, from disk or memory", async () => {
  const disk = project(FILES);
  const { status, ...printed } = await disk.json();
  expect([status, printed.summary]).toEqual([
    1,
    { skills: 2, documents: 0, files: 2, pins: 1, errors: 1, warnings: 0, accepted: 0, skipped: 0 },
  ]);
  expect(await lintPaths(["."], { cwd: disk.root })).toStrictEqual(printed);
  expect(await lintFiles(FILES)).toStrictEqual(printed);
  await expect(lintFiles({ "notes.md": "Hi." })).rejects.toThrow(SkillpinError);
});
