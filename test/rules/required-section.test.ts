import { expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

const rulesOf = async (...input: Parameters<typeof lintSkill>): Promise<string[]> =>
  (await lintSkill(...input)).map(({ rule }) => rule);

const TWO_STEPS = "## Step one\n\nSave it.\n\n### Detail\n\nSign it.\n\n## Step two\n\nShip it.\n";

test.each<[string, object, string[]]>([
  [TWO_STEPS, { required_sections: ["Detail"] }, []],
  [TWO_STEPS, { required_h2_sections: ["Detail"] }, ["required-section"]],
  ["```\n# Detail\n```", { required_sections: ["Detail"] }, ["required-section"]],
])("%j with %j", async (body, pins, expected) => {
  expect(await rulesOf(body, pins, { "x.md": "Notes.\n" })).toEqual(expected);
});
