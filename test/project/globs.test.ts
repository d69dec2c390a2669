import { expect, test } from "vitest";
import { Disk } from "../../src/node/disk.js";
import { expand } from "../../src/project/globs.js";
import { openWorkspace } from "../../src/node/runtime.js";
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

test.each([
  ["\\", "skills\\*", ["skills/[b]", "skills/a"]],
  ["\\", ".\\skills\\**\\SKILL.md", ["skills/[b]/SKILL.md", "skills/a/SKILL.md"]],
  ["\\", "skills\\a\\SKILL.md", ["skills/a/SKILL.md"]],
  ["/", "skills/\\[b\\]/*", ["skills/[b]/SKILL.md"]],
])("where the separator is %s, %s is %j", async (separator, written, expected) => {
  const dir = project({ "skills/a/SKILL.md": "", "skills/[b]/SKILL.md": "" });
  const paths = await expand(openWorkspace(new Disk(), dir.root), written, separator);
  expect([...new Set(paths)]).toEqual(expected.map(dir.path));
});
