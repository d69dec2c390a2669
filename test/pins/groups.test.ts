import { expect, test } from "vitest";
import { project } from "../command.js";
import { brief, lintSkill, skill } from "../helpers.js";

const need = (...entries: unknown[]): object => ({ required_phrases: entries });

test("each missing phrase is a finding, which points at that phrase", async () => {
  const pins =
    "required_phrases:\n  - id: garden\n    why: It grows.\n    all_of:\n      - Sow\n      - Weed\n      - Reap\n";
  const findings = await lintSkill("Sow.", pins);
  expect(findings.map(({ id, why, fate, related }) => [id, why, fate, related[0]?.line])).toEqual([
    ["garden", "It grows.", "gone", 6],
    ["garden", "It grows.", "gone", 7],
  ]);
});

test.each([
  [{ all_of: ["sow", "weed"], ignore_case: true }, 0],
  [{ all_of: ["Sow", "Weed"], section: "Bed 1" }, 1],
  [{ all_of: ["Sow", "Weed"], section: "Bed *" }, 0],
  [{ all_of: ["Sow", "Weed"], section: "Bed *", each: true }, 2],
])("%j applies its keys to each phrase", async (entry, count) => {
  expect(await lintSkill("## Bed 1\n\nSow.\n\n## Bed 2\n\nWeed.", need(entry))).toHaveLength(count);
});

test.each([
  [{ all_of: [] }],
  [{ all_of: "Sow" }],
  [{ all_of: ["Sow"], phrase: "Sow" }],
  [{ all_of: ["Sow", "Weed"], lead_in: "If dry:" }],
  [
    { id: "x", all_of: ["Sow", "Weed"] },
    { id: "x", all_of: ["Sow", "Weed"] },
  ],
])("%j is one fault", async (...entries) => {
  const findings = await lintSkill("Sow. Weed.", need(...entries));
  expect(findings.map(({ rule }) => rule)).toEqual(["invalid-invariants"]);
});

test("what is wrong with the entry is said once", async () => {
  const findings = await lintSkill(
    "Sow. Weed.",
    need({ all_of: ["Sow", "Weed"], enforced_by: "x.sh" }),
    {
      "../skillpin.yaml": "policy: { require_why: true }",
    },
  );
  expect(findings.map(({ rule }) => rule).sort()).toEqual(["enforced-by", "policy"]);
});

test("a mistyped phrase is suspicious, though the others hold", async () => {
  const findings = await lintSkill(
    "Sow.",
    "required_phrases:\n  - all_of:\n      - Sow\n      - /weed/i\n",
  );
  expect(brief(findings)).toContain("suspicious-pin@4");
});

test.each([
  [need({ id: "x", all_of: ["Sow", "Weed", "Reap"] }), need({ id: "x", all_of: ["Sow"] }), 2],
  [need({ all_of: ["Sow", "Weed"] }), need("Weed", "Sow"), 0],
  [need("Weed", { id: "x", phrase: "Sow" }), need({ all_of: ["Sow", "Weed"] }), 0],
])("from %j to %j removes %i", async (before, after, count) => {
  const { findings } = await project({
    "a/SKILL.md": skill("Sow. Weed. Reap."),
    "a/invariants.yaml": before,
  })
    .commit()
    .write({ "a/invariants.yaml": after })
    .json(["--base", "main"]);
  expect(findings).toMatchObject(
    Array(count).fill({ message: expect.stringContaining("was removed") }),
  );
});

test.each([
  ["Tidies the changelog", true],
  [{ all_of: ["Tidies the changelog"] }, true],
  [{ sentence: "Tidies the changelog." }, true],
  [{ phrase: "Tidies the changelog", section: "Steps" }, false],
  ["Sweeps the floor", false],
])("the help for %j names `in`: %s", async (entry, isNamed) => {
  const [finding] = await lintSkill("## Steps\n\nGo.", need(entry));
  expect(finding?.help.includes("add `in: frontmatter`")).toBe(isNamed);
});
