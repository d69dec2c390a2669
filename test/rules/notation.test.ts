import { expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

const rulesOf = async (...input: Parameters<typeof lintSkill>): Promise<string[]> =>
  (await lintSkill(...input)).map(({ rule }) => rule);

test.each<[string, object, string[]]>([
  [
    "GOAL: ship\n\nDetails to follow.\n\n```\nx\n```",
    { notation: [{ forbid: ["fields", "deferrals", "code_fences"] }] },
    ["notation", "notation", "notation"],
  ],
])("%j with %j", async (body, pins, expected) => {
  expect(await rulesOf(body, pins, { "x.md": "Notes.\n" })).toEqual(expected);
});

test.each([["Return it as plain\nJSON: nothing else.", { notation: [{ forbid: "fields" }] }, []]])(
  "%j with %j gives %j",
  async (body, pins, expected) => {
    const findings = await lintSkill(
      body,
      { ...pins, rules: { "broken-reference": "off", "unreachable-reference": "off" } },
      { "references/x.md": "Sort. END\n" },
    );
    expect(findings.map(({ rule }) => rule)).toEqual(expected);
  },
);
