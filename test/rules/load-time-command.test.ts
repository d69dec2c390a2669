import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const SAMPLE = "```markdown\nTags: !`git tag`\n```";

test.each([
  [SAMPLE, ["load-time-command@6"]],
  ["Tags: !`git tag`", []],
  ["```\n!`git tag`\n```", []],
  ["```md\nCall `panic!` or `todo!` here.\n```", []],
])("%j", async (body, expected) => {
  expect(brief(await lintSkill(body))).toEqual(expected);
});

test("only Claude Code runs it", async () => {
  expect(await lintSkill(SAMPLE, undefined, { "../skillpin.yaml": "hosts: [codex]" })).toEqual([]);
});
