import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

test("where a skill is, for each host", async () => {
  const files = {
    ".claude/skills/group/a/SKILL.md": skill("Go."),
    "b/SKILL.md": skill("Go.", "b"),
    "b/sample/SKILL.md": skill("Go.", "sample"),
    "c/SKILL.md": { link: "../text/c.md" },
    "text/c.md": skill("Go.", "c"),
    "d/skill.md": skill("Go.", "d"),
    "docs/skill.md": "# About skills\n",
  };
  const paths = async (hosts) =>
    (await project({ ...files, "skillpin.yaml": { hosts } }).json()).findings.map(
      ({ path }) => path,
    );
  expect(await paths(["codex"])).toEqual(["b/sample/SKILL.md", "c/SKILL.md", "d/skill.md"]);
  expect(await paths(["claude-code"])).toEqual([".claude/skills/group/a/SKILL.md", "d/skill.md"]);
});

test("a direct child that the outer skill names by its folder is meant", async () => {
  const found = (body) =>
    project({ "a/SKILL.md": skill(body), "a/ios/SKILL.md": skill("Go.", "ios") }).found();
  expect(await found("For phones, use the `ios` skill.")).toEqual([]);
  expect(await found("Go.")).toEqual(["skill-location a/ios/SKILL.md:1"]);
});

test("an index at the root, and a page inside a skill, are no skills", async () => {
  const pages = project({
    "SKILL.md": "# Index\n",
    "garden/a/SKILL.md": skill("Go."),
    "garden/a/deploy/SKILL.md": "# Deploy\n",
  });
  expect(await pages.commit().found()).toEqual([]);
});
