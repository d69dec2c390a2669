import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

test.each([
  ["no closing marks", "Go.\n\n```sh\nls\n\n## Rules", 7],
  ["shorter marks", "````sh\nls\n```\n\nGo.", 5],
  ["other marks", "~~~sh\nls\n```\n\nGo.", 5],
  ["an inner fence", "```markdown\n# A\n\n```sh\nls\n```\n\nEnd.\n```\n\nGo.", 8],
  ["an inner fence with no language", "```md\n# A\n```\nls\n```\n\n```sh\nls\n```\n```", 7],
  ["a placeholder for a language", "```md\n```{lang}\nls\n```\n\nEnd.\n```", 6],
  ["marks borrowed from the next block", "```sh\nls\n\nThen:\n\n```sh\npwd\n```", 10],
  ["marks that are left over", "```sh\nls\n```\n\n```\n\nGo.\n\n```sh\nls\n```", 9],
  ["prose swallowed in an item", "- Run:\n  ```sh\n  ls\n\n  Never push.\n- Stop.", 6],
  ["code that leaves its item", "- Run:\n  ```sh\n  ls\npwd\n  ```\n\nGo.", 6],
])("points at the cause: %s", async (_, body, line) => {
  for (const text of [body, body.replaceAll("\n", "\r\n")])
    expect(brief(await lintSkill(text))).toEqual([`unclosed-fence@${line}`]);
});

test.each([
  "````markdown\n```sh\nls\n```\n````",
  "~~~markdown\n```sh\nls\n```\n~~~",
  "```markdown\n1. Run:\n    ```sh\n    ls\n    ```\n```",
  "Start with:\n\n```\n```json\n```",
  "```sh\nls\n`````  \n",
  "```\n```",
  "```\nls\n```\nOr:\n```\n\npwd\n```\n\n```",
  "> ```sh\n> ls\n> ```",
  "> ```sh\n> ls\n\nGo.",
  "- Run:\n  ```sh\n  ls\n- Stop.",
  "```sh\nls\n```\n```\n",
  "    ```sh\n    ls",
  "    ```\n    ls",
])("leaves %j alone", async (body) => {
  expect(brief(await lintSkill(body))).toEqual([]);
});

test("checks a reference too", async () => {
  const findings = await lintSkill("Read `b.md`.", undefined, { "b.md": "```sh\nls\n" });
  expect(findings).toMatchObject([{ rule: "unclosed-fence", path: "a/b.md", line: 1 }]);
});

test("in a reference, an inner fence matters only to pins", async () => {
  const found = async (text, pins) =>
    brief(await lintSkill("Read notes.md.", pins, { "notes.md": text }));
  const nested = "```md\n# A\n\n```sh\nls\n```\n\nEnd.\n```\n";
  expect(await found(nested)).toEqual([]);
  expect(await found(nested, "required_phrases: [Read notes]")).toEqual(["unclosed-fence@4"]);
  expect(await found("```sh\nls\n\nGo.\n")).toEqual(["unclosed-fence@1"]);
});
