import { expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

const rulesOf = async (...input: Parameters<typeof lintSkill>): Promise<string[]> =>
  (await lintSkill(...input)).map(({ rule }) => rule);

const TWO_STEPS = "## Step one\n\nSave it.\n\n### Detail\n\nSign it.\n\n## Step two\n\nShip it.\n";

test.each<[string, object, string[]]>([
  [TWO_STEPS, { order: [["Save", { section: "Detail" }, { pattern: "Sh.p" }]] }, []],
  ["Ship. Save. Ship.", { order: [["Save", "Ship"]] }, ["order"]],
  ["Save.", { order: [{ items: ["Save", "Ship"] }] }, ["order"]],
])("%j with %j", async (body, pins, expected) => {
  expect(await rulesOf(body, pins, { "x.md": "Notes.\n" })).toEqual(expected);
});
