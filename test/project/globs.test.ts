import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

test.each(["file", "exclude"])("a bare ! in %s is refused by name", async (key) => {
  const yaml =
    key === "file"
      ? { "a/invariants.yaml": "forbidden_phrases: [{ phrase: x, file: ['*.md', '!'] }]" }
      : { "skillpin.yaml": "exclude: ['x', '!']" };
  const { stdout, stderr } = await project({ "a/SKILL.md": skill("Go."), ...yaml }).run();
  expect(stdout + stderr).toContain("has no glob after its `!`");
});
