import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const FILE = "skillpin-accepted.yaml";
const long = (lines) => ({ "a/SKILL.md": skill("One more detail.\n".repeat(lines)) });
const CODEX = { "skillpin.yaml": { hosts: ["codex"] } };
const rulesOf = async (dir) => (await dir.json()).findings.map(({ rule }) => rule);

test("an accepted size warning stays accepted as the file grows, whichever rule reports it", async () => {
  const dir = project({ ...CODEX, ...long(500) }).commit();
  expect(await rulesOf(dir)).toEqual(["byte-budget"]);
  await dir.run(["accept", "--reason", "To be split."]);
  expect(dir.read(FILE)).not.toContain("size:");
  expect(await rulesOf(dir.write(long(2000)))).toEqual([]);
  expect(await dir.write({ "skillpin.yaml": {} }).json()).toMatchObject({
    findings: [],
    summary: { accepted: 1 },
  });
});

test("an entry that has a size opens, and only `over_budget` stops growth", async () => {
  const entry = { file: "a/SKILL.md", rule: "byte-budget", size: 9100, reason: "Old." };
  const dir = project({ ...CODEX, ...long(2000), [FILE]: { version: 1, accepted: [entry] } });
  expect(await dir.json()).toMatchObject({ findings: [], summary: { accepted: 1 } });
  dir.write({ "skillpin.yaml": { hosts: ["codex"], over_budget: { a: 9100 } } });
  expect(await rulesOf(dir)).toEqual(["byte-budget"]);
});
