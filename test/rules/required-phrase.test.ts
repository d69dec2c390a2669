import { describe, expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

const rulesOf = async (...input: Parameters<typeof lintSkill>): Promise<string[]> =>
  (await lintSkill(...input)).map(({ rule }) => rule);

const TWO_STEPS = "## Step one\n\nSave it.\n\n### Detail\n\nSign it.\n\n## Step two\n\nShip it.\n";
const whole = (phrase) => ({ required_phrases: [{ phrase, whole_sentence: true }] });

describe("required phrases", () => {
  test.each<[string, string, string | object, boolean]>([
    ["a wrapped quote", "> Keep the\n> lock.", "Keep the lock", true],
    ["emphasis and code marks", "**Keep** the `lock`.", "Keep the lock", true],
    ["quoted markup", "**Keep** it.", "**Keep** it", true],
    ["an escape", "Use a\\_b.", "a_b", true],
    ["a decomposed accent", "The cafe\u0301.", "caf\u00e9", true],
    ["another case", "keep it.", "Keep", false],
    ["ignore_case", "keep it.", { phrase: "Keep", ignore_case: true }, true],
    ["any_of", "Halt.", { any_of: ["Stop", "Halt"] }, true],
    ["a wrapped pattern", "Wait 30\nseconds.", { pattern: "\\d+ seconds" }, true],
    ["a dot across paragraphs", "One.\n\nTwo.", { pattern: "One.*Two" }, false],
    ["dot_all", "One.\n\nTwo.", { pattern: "One.*Two", dot_all: true }, true],
    ["a comment", "<!-- Keep it -->", "Keep it", false],
    ["struck text", "~~Keep it~~", "Keep it", false],
    ["a phrase that quotes its comment", "<!-- Keep it -->", "<!-- Keep it", true],
    ["raw in a comment", "<!-- Keep it -->", { phrase: "Keep it", raw: true }, true],
    ["raw across a wrap", "Keep\nit.", { phrase: "Keep it", raw: true }, false],
    ["one place counted once", "**Keep** it.", { phrase: "Keep", count: 1 }, true],
    ["too many", "Go. Go. Go.", { phrase: "Go", count: { min: 1, max: 2 } }, false],
    ["a whole sentence", "Wait. Keep it!", { phrase: "Keep it", whole_sentence: true }, true],
    [
      "an extended sentence",
      "Keep it if you like.",
      { phrase: "Keep it", whole_sentence: true },
      false,
    ],
    ["the description by default", "Hello.", "Tidies", false],
    ["in: description", "Hello.", { phrase: "Tidies", in: "description" }, true],
    ["in: prose", "```\nmake\n```", { phrase: "make", in: "prose" }, false],
    ["in: code", "```\nmake\n```", { phrase: "make", in: "code" }, true],
    ["a subsection", TWO_STEPS, { phrase: "Sign", section: "step ONE" }, true],
    ["a section path", TWO_STEPS, { phrase: "Sign", section: "Step one > Detail" }, true],
    ["the wrong depth", TWO_STEPS, { phrase: "Sign", section: "## Detail" }, false],
    ["one of several sections", TWO_STEPS, { phrase: "Ship", section: "Step*" }, true],
    [
      "each of several sections",
      TWO_STEPS,
      { phrase: "Ship", section: "Step*", each: true },
      false,
    ],
    ["the opening marker", TWO_STEPS, { phrase: "Save", between: ["Save", "Ship"] }, true],
    ["the closing marker", TWO_STEPS, { phrase: "Ship", between: ["Save", "Ship"] }, false],
  ])("%s", async (_, body, pin, holds) => {
    expect(await rulesOf(body, { required_phrases: [pin] })).toEqual(
      holds ? [] : ["required-phrase"],
    );
  });

  test.each([
    ["moved", "Hello.", { "notes.md": "Keep the lock until the upload ends." }],
    ["reworded", "Keep the lock until the transfer ends.", {}],
    ["gone", "Hello.", {}],
  ])("fate: %s", async (fate, body, files) => {
    expect(
      await lintSkill(body, { required_phrases: ["Keep the lock until the upload ends"] }, files),
    ).toMatchObject([{ fate }]);
  });

  test("a finding carries its entry's id, reason, severity and position", async () => {
    const findings = await lintSkill(
      "Hello.",
      "required_phrases:\n  - { phrase: Lock, id: lock, why: Races, severity: warning }\n",
    );
    expect(findings).toMatchObject([
      { id: "lock", why: "Races", severity: "warning", path: "a/SKILL.md" },
    ]);
    expect(findings[0]!.related).toContainEqual(
      expect.objectContaining({ path: "a/invariants.yaml", line: 2 }),
    );
  });
});

test.each<[string, object, string[]]>([
  [TWO_STEPS, { required_tool_refs: ["git"] }, ["required-phrase"]],
])("%j with %j", async (body, pins, expected) => {
  expect(await rulesOf(body, pins, { "x.md": "Notes.\n" })).toEqual(expected);
});

test.each([
  [
    "Do **not** reject it.",
    { required_phrases: [{ pattern: "(?<!not )reject" }] },
    ["required-phrase"],
  ],
  ["Run `git add`.", whole("Run git add ."), ["required-phrase"]],
  ["Run `git add .`", whole("Run git add ."), []],
  ["Run `git add .`", whole("Run git add"), ["required-phrase"]],
  ["> [!WARNING]\n> Never push.", whole("Never push"), []],
  ["Never push to `main` or `dev`.", { required_phrases: ["to `main` or dev"] }, []],
  ["Never push to main.", { required_phrases: ["to `main`"] }, ["required-phrase"]],
])("%j with %j gives %j", async (body, pins, expected) => {
  const findings = await lintSkill(
    body,
    { ...pins, rules: { "broken-reference": "off", "unreachable-reference": "off" } },
    { "references/x.md": "Sort. END\n" },
  );
  expect(findings.map(({ rule }) => rule)).toEqual(expected);
});
