import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const SAMPLE = "```markdown\nTags: !`git tag`\n```";

test.each([
  [SAMPLE, ["load-time-command@6"]],
  ["<!-- Old: !`git stash` -->", ["load-time-command@5"]],
  ["- Go. <!--\n  !`git stash` -->", ["load-time-command@6"]],
  ["Write `` !`git tag` `` there.", ["load-time-command@5"]],
  ["For example:\n\n```text\n!`git tag`\n```", ["load-time-command@8"]],
  ["```yaml\n---\nname: b\n---\n!`git tag`\n```", ["load-time-command@9"]],
  ["The form is !`command`.", ["load-time-command@5"]],
  ["<!-- Now: -->\n<tags> !`git tag` </tags>", []],
  ["The tags:\n\n```sh\n!`git tag`\n```", []],
  ["````md\n```!\ngit tag\n```\n````", ["load-time-command@6"]],
  ["For example:\n\n```!\ngit tag\n```", []],
  ["Write `!`git tag`` there. <!-- \\!`git tag` -->", []],
  ["Tags: !`git tag`", []],
  ["```\n!`git tag`\n```", []],
  ["```md\nCall `panic!` or `todo!` here.\n```", []],
])("%j", async (body, expected) => {
  expect(brief(await lintSkill(body))).toEqual(expected);
});

test("only Claude Code runs it", async () => {
  expect(await lintSkill(SAMPLE, undefined, { "../skillpin.yaml": "hosts: [codex]" })).toEqual([]);
});
