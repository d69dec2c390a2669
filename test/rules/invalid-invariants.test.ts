import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const PINS = "required_phrases: [Absent]\n";

test.each([
  "",
  "required_phrases: []",
  "version: 1\nrequired_phrases:\n",
  "required_phrases: [007, 1.10]",
  "required_phrases:\n  - Agent # a comment",
  "required_phrases:\n  - { phrase: Notes, file: '.\\refs\\x.md' }",
])("%j is valid", async (pins) => {
  expect(await lintSkill("Agent 007 runs 1.10 on x.md.", pins, { "refs/x.md": "Notes." })).toEqual(
    [],
  );
});

test("a number is matched as typed", async () => {
  expect(brief(await lintSkill("Run 1.1 now.", "required_phrases: [1.10]"))).toEqual([
    "required-phrase@5",
  ]);
});

test.each<[string, number, RegExp]>([
  ["required_phrase: [x]", 1, /did you mean.*required_phrases/i],
  ["version: 2", 1, /version/],
  ["required_sections:\n  - ## Input", 2, /quot/],
  ["required_phrases:\n  - Post in #releases", 2, /quot/],
  ["required_phrases:\n  - { phrase: x, pattern: y }", 2, /pattern/],
  ["required_phrases:\n  - pattern: '('", 2, /pattern/],
  ["required_phrases:\n  - { phrase: x, id: a }\n  - { phrase: y, id: a }", 3, /id/],
  ["required_phrases:\n  - { phrase: x, file: ../b/SKILL.md }", 2, /file/],
  ["required_phrases:\n  - { phrase: x, file: x.md, before_cut: true }", 2, /before_cut/],
  ["forbidden_phrases:\n  - { phrase: x, count: 1 }", 2, /count/],
  ["required_conditions:\n  - { when: a, then: b, never: c }", 2, /never/],
  ["required_conditions:\n  - { then: b }", 2, /when/],
  ["budget: { max_bytes: lots }", 1, /max_bytes/],
  ["rules: { required-phrase: off }", 1, /required-phrase/],
  ["rules: { invalid-invariants: off }", 1, /invalid-invariants/],
])("%j is invalid on line %i", async (pins, line, says) => {
  const findings = await lintSkill("Hello.", pins);
  expect(findings).toMatchObject([{ rule: "invalid-invariants", path: "a/invariants.yaml", line }]);
  expect(`${findings[0]!.message} ${findings[0]!.help}`).toMatch(says);
});

test("no pin of an invalid file runs", async () => {
  expect(brief(await lintSkill("Hello.", "required_phrases: [Absent]\nbudgit: {}"))).toEqual([
    "invalid-invariants@2",
  ]);
});

test.each<[string, Record<string, string | Uint8Array>, string]>([
  ["the .yml ending", { "invariants.yml": PINS }, "required-phrase@5"],
  ["UTF-16", { "invariants.yaml": Buffer.from(`\uFEFF${PINS}`, "utf16le") }, "required-phrase@5"],
  ["a misnamed file", { "invariant.yaml": PINS }, "invalid-invariants@1"],
  ["two files", { "invariants.yaml": PINS, "invariants.yml": PINS }, "invalid-invariants@1"],
])("%s", async (_, files, expected) => {
  expect(brief(await lintSkill("Hello.", undefined, files))).toEqual([expected]);
});
