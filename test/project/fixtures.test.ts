import { expect, test } from "vitest";
import { project } from "../command.js";
import { brief, lintSkill, skill } from "../helpers.js";

const REAL = { "skills/a/SKILL.md": skill("Go.") };
const FIXTURE = { "tests/data/x/SKILL.md": "Never push.\n" };
const counts = async (dir, ...args) => {
  const { summary, findings } = await dir.json(args);
  return [summary.skills, findings.length];
};

test("a fixture is linted only when a PATH is in a fixture folder, or it has pins", async () => {
  const dir = project({ ...REAL, ...FIXTURE, "skills/tests/b/SKILL.md": skill("Go.", "b") });
  expect(await counts(dir)).toEqual([2, 0]);
  expect(await counts(dir, "**/SKILL.md")).toEqual([2, 0]);
  for (const path of ["tests", "tests/data/x/SKILL.md", "tests/**/SKILL.md"])
    expect(await counts(dir, path)).toEqual([1, 1]);
  dir.write({ "skillpin.yaml": { invariants_dir: "pins" }, "pins/x.yaml": { version: 1 } });
  expect(await counts(dir)).toEqual([3, 1]);
});

test("folders above the project root do not count", async () => {
  const dir = project({ "tests/p/skillpin.yaml": {}, "tests/p/a/SKILL.md": skill("Go.") });
  expect(await counts(dir)).toEqual([1, 0]);
});

test("a project of fixtures alone is not one with no skills", async () => {
  const { status, stderr } = await project(FIXTURE).run();
  expect([status, stderr]).toEqual([0, ""]);
});

test("--staged and --base skip a fixture, even a deleted one", async () => {
  const dir = project({ ...REAL, ...FIXTURE }).commit();
  dir.write({ "tests/data/x/SKILL.md": "Go.\n" }).git("add", "-A");
  expect(await dir.found("--staged", "--base", "HEAD")).toEqual([]);
  expect(await dir.write({ tests: null }).found("--base", "HEAD")).toEqual([]);
});

test("--base sees the pins that a skill lost in becoming a fixture", async () => {
  const pins = "tests/a/invariants.yaml";
  const dir = project({
    ...REAL,
    "tests/a/SKILL.md": skill("Go."),
    [pins]: { required_phrases: ["Go"] },
  }).commit();
  const { findings } = await dir.write({ [pins]: null }).json(["--base", "HEAD"]);
  expect(findings.map(({ rule }) => rule)).toEqual(["weakened-invariant"]);
});

test("a changelog and test data get no built-in finding, and pins still reach them", async () => {
  const files = { "CHANGELOG.md": "See [it](gone.md).\n", "evals/a.md": "See [it](gone.md).\n" };
  expect(await lintSkill("Go.", undefined, files)).toEqual([]);
  const pins = { forbidden_phrases: [{ phrase: "See", file: "**/*.md" }] };
  expect(brief(await lintSkill("Go.", pins, files))).toEqual([
    "forbidden-phrase@1",
    "forbidden-phrase@1",
  ]);
});

test("a copy of a shared block in test data may not drift", async () => {
  const block = (text) => `<!-- b:start -->\n${text}\n<!-- b:end -->\n`;
  const dir = project({
    ...REAL,
    "skillpin.yaml": { shared_blocks: { b: "b.md" } },
    "b.md": block("One."),
    "skills/a/evals/c.md": block("Two."),
  });
  expect(await dir.found()).toEqual(["shared-block skills/a/evals/c.md:2"]);
});

test("another worktree is left out, and a nested clone or a submodule is not", async () => {
  const dir = project(REAL).commit();
  dir.git("worktree", "add", "-q", "other");
  expect(await counts(dir)).toEqual([1, 0]);
  expect(await counts(dir, "other")).toEqual([1, 0]);
  dir.git("clone", "-q", ".", "clone");
  dir.git("clone", "-q", "--separate-git-dir", ".git/module", ".", "module");
  expect(await counts(dir)).toEqual([3, 0]);
});
