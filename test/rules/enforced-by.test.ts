import { expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

const rulesOf = async (...input: Parameters<typeof lintSkill>): Promise<string[]> =>
  (await lintSkill(...input)).map(({ rule }) => rule);

test.each<[string, object, string[]]>([
  ["Save.", { required_phrases: [{ phrase: "Save", enforced_by: "gone.sh" }] }, ["enforced-by"]],
])("%j with %j", async (body, pins, expected) => {
  expect(await rulesOf(body, pins, { "x.md": "Notes.\n" })).toEqual(expected);
});
