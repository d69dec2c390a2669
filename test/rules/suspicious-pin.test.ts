import { expect, test } from "vitest";
import { lintFiles } from "../../src/index.js";
import { brief, lintSkill, skill } from "../helpers.js";

const suspicions = async (pins, body = "Go.") => {
  const findings = await lintSkill(body, pins);
  expect(findings.map(({ rule }) => rule)).not.toContain("invalid-invariants");
  return findings.filter(({ rule }) => rule === "suspicious-pin");
};
const ban = (entry) => `forbidden_phrases:\n  - ${entry}\n`;

test.each([
  [ban("skip it\n    - use jq"), "Line its `-` up"],
  [ban("phrase: skip it\n      - use jq"), "Line its `-` up"],
  [ban("pattern: /skip it/i"), "{ pattern: 'skip it', ignore_case: true }"],
  [ban("pattern: '/\\bjq\\b/'"), "{ pattern: '\\bjq\\b' }"],
  [ban("/todo/i"), "{ pattern: 'todo', ignore_case: true }"],
  [ban("pattern: '\\\\bjq\\\\b'"), "'\\bjq\\b'"],
  [ban("pattern: use\\\\s+jq"), "'use\\s+jq'"],
  [ban("pattern: 'a[[:space:]]b'"), "[\\s]"],
  [ban("“don’t ask”"), "'don’t ask'"],
  [ban("any_of: [one, ‘two’]"), "'two'"],
  ["required_conditions:\n  - { when: “bad input”, then: stop }", "'bad input'"],
  ["required_sections:\n  - Steps\n    - Rules", "Line its `-` up"],
  ["order:\n  - [Go, { pattern: /stop/i }]", "ignore_case"],
])("%j", async (pins, help) => {
  expect(await suspicions(pins)).toMatchObject([
    { severity: "warning", line: 2, help: expect.stringContaining(help) },
  ]);
});

test.each([
  "one - two",
  "'one\n    - two'",
  "|\n    one\n    - two",
  "phrase: one\n    why: this\n      - and that",
  "/tmp/",
  "/api/ui",
  "pattern: /tmp/",
  "pattern: /usr/bin/i",
  "pattern: /(tmp|var)/",
  "pattern: '/[^\\s]+/'",
  "pattern: /Application Support/",
  "pattern: 'C:\\\\Users'",
  "pattern: 'src\\\\build'",
  "pattern: '\\\\s\\+'",
  'pattern: "\\\\bjq\\\\b"',
  "'[[:space:]]'",
  "'“quoted”'",
  "“one” or “two”",
])("leaves %j alone", async (entry) => {
  expect(await suspicions(ban(entry))).toEqual([]);
});

test("a requirement that holds means its odd text", async () => {
  const pins = "required_phrases:\n  - “Stop.”\n  - /^v1/i\n";
  expect(await suspicions(pins, "Say “Stop.” on `/^v1/i`.")).toEqual([]);
  expect(await suspicions(pins)).toHaveLength(2);
});

test("the file still runs, and an alias repeats nothing", async () => {
  const pins = "forbidden_phrases:\n  - &slip /todo/i\n  - *slip\n  - Go\n";
  expect(brief(await lintSkill("Go.", pins)).sort()).toEqual([
    "forbidden-phrase@5",
    "suspicious-pin@2",
  ]);
});

test("a default is reported once", async () => {
  const { findings } = await lintFiles({
    "skillpin.yaml": "defaults:\n  forbidden_phrases:\n    - /todo/i\n",
    "a/SKILL.md": skill("Go."),
    "b/SKILL.md": skill("Go.", "b"),
  });
  expect(findings).toMatchObject([{ rule: "suspicious-pin", path: "skillpin.yaml", line: 3 }]);
});
