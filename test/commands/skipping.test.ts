import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const DEAD = skill("See [the list](gone.md).");
const FILES = { "skills/a/SKILL.md": skill("Go."), "tests/fixtures/a/SKILL.md": DEAD };

function staged(files) {
  const repository = project().commit().write(files);
  repository.git("add", "-A");
  return repository;
}

test("--staged lints the fixtures that a PATH names, and counts only those under a PATH", async () => {
  const files = staged(FILES);
  expect((await files.json(["--staged"])).summary).toMatchObject({ skills: 1, skipped: 1 });
  expect((await files.json(["--staged", "skills"])).summary.skipped).toBe(0);
  expect(await files.found("--staged", "tests/fixtures")).toContain(
    "broken-reference tests/fixtures/a/SKILL.md:5",
  );
});

test("--staged reports a dangling link only under a PATH", async () => {
  const files = staged({ ...FILES, "other/skills/b": { link: "gone" } });
  expect(await files.found("--staged", "skills")).toEqual([]);
  expect(await files.found("--staged", "other")).toEqual(["skill-location other/skills/b:1"]);
});

test.each(["init", "coverage", "budget"])("%s says that it skipped a skill", async (command) => {
  const { status, stderr } = await project(FILES).run([command]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("Skipped 1 skill")]);
});

test("skills/tests is a group of skills when the project's root is that skills folder", async () => {
  const files = project({
    "skills/skillpin.yaml": { defaults: { required_phrases: ["Never retag"] } },
    "skills/tests/a/SKILL.md": skill("Go."),
  }).commit();
  expect(await files.json()).toMatchObject({ status: 1, summary: { skills: 1, skipped: 0 } });
});
