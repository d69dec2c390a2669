import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

test("a duplicate name is found from one skill alone, and copies and other folders are fine", async () => {
  const skills = project({
    "skills/x/a/SKILL.md": skill("One."),
    "skills/y/a/SKILL.md": skill("Two."),
    "skills/z/a/SKILL.md": skill("One."),
    "other/skills/a/SKILL.md": skill("Three."),
  });
  expect(await skills.found()).toEqual(["duplicate-name skills/y/a/SKILL.md:2"]);
  expect(await skills.found("skills/y/a")).toEqual(["duplicate-name skills/y/a/SKILL.md:2"]);
});

test("a copy that Claude Code does not load hides nothing", async () => {
  const skills = project({
    ".claude/skills/a/SKILL.md": skill("One."),
    ".claude/skills/old/a/SKILL.md": skill("Two."),
  });
  expect(await skills.found()).toEqual(["skill-location .claude/skills/old/a/SKILL.md:1"]);
});

test("the skill in a folder of the name keeps it, whichever is linted first", async () => {
  const skills = project({
    "skills/0/SKILL.md": skill("One."),
    "skills/a/SKILL.md": skill("Two."),
  });
  const duplicates = async (...paths: string[]): Promise<string[]> =>
    (await skills.found(...paths)).filter((finding) => finding.startsWith("duplicate-name"));
  expect(await duplicates()).toEqual(["duplicate-name skills/0/SKILL.md:2"]);
  expect(await duplicates("skills/a")).toEqual([]);
});
