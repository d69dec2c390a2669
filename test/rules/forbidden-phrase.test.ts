import { describe, expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const rulesOf = async (...input: Parameters<typeof lintSkill>): Promise<string[]> =>
  (await lintSkill(...input)).map(({ rule }) => rule);

describe("bans", () => {
  test("each hit is a finding, hidden ones included", async () => {
    const findings = await lintSkill("<!-- changelog -->\n\n~~changelog~~", {
      forbidden_phrases: ["changelog"],
    });
    expect(brief(findings)).toEqual([
      "forbidden-phrase@3",
      "forbidden-phrase@5",
      "forbidden-phrase@7",
    ]);
  });

  test.each([
    { file: "gone.md" },
    { file: "gone/*.md" },
    { file: "*.yaml" },
    { section: "Gone" },
    { between: ["Hello", "Gone"] },
  ])("a lost scope fails: %j", async (scope) => {
    expect(await rulesOf("Hello.", { forbidden_phrases: [{ phrase: "sudo", ...scope }] })).toEqual([
      "forbidden-phrase",
    ]);
  });
});

test.each<[string, object, string[]]>([
  [
    "<!-- skillpin-disable-next forbidden-phrase -- fine -->\n\nsudo",
    { forbidden_phrases: ["sudo"], rules: { "unused-suppression": "off" } },
    ["forbidden-phrase"],
  ],
])("%j with %j", async (body, pins, expected) => {
  expect(await rulesOf(body, pins, { "x.md": "Notes.\n" })).toEqual(expected);
});

test.each([
  ["Do **not** force-push.", { forbidden_phrases: [{ pattern: "(?<!not )force-push" }] }, []],
  [
    "START a END",
    {
      forbidden_phrases: [
        { phrase: "Sort", between: ["START", "END"], file: ["SKILL.md", "references/x.md"] },
      ],
    },
    ["forbidden-phrase"],
  ],
])("%j with %j gives %j", async (body, pins, expected) => {
  const findings = await lintSkill(
    body,
    { ...pins, rules: { "broken-reference": "off", "unreachable-reference": "off" } },
    { "references/x.md": "Sort. END\n" },
  );
  expect(findings.map(({ rule }) => rule)).toEqual(expected);
});

test.each([">\n  Use for routine base\n  movement", "Use for **routine** base movement"])(
  "a ban sees through the layout of the description %j",
  async (description) => {
    const files = { "SKILL.md": `---\nname: a\ndescription: ${description}\n---\nGo.\n` };
    const findings = await lintSkill(
      "",
      { forbidden_phrases: [{ pattern: "routine base movement" }] },
      files,
    );
    expect(findings.map((finding) => finding.rule)).toEqual(["forbidden-phrase"]);
  },
);
