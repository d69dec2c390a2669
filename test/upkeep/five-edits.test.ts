import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

// Going pin by pin, as docs/upkeep.md describes it.
const RULE = "Never retag a version that is already published.";
const BODY = `Read \`references/keys.md\` first.\n\n## Rules\n\n${RULE} Reject a malformed tag name.\n`;
const KEYS = "You must sign every tag with the team key.\n";
const START = {
  "skillpin.yaml": { rules: { "removed-guard": "error", "weakened-invariant": "error" } },
  "a/SKILL.md": skill(BODY),
  "a/references/keys.md": KEYS,
  "a/invariants.yaml": {
    required_phrases: [
      { id: "retag", sentence: RULE, section: "Rules" },
      { sentence: KEYS.trim(), file: "references/keys.md" },
    ],
    required_conditions: [{ when: "malformed", then: "reject", section: "Rules" }],
    required_sections: ["Rules"],
    required_reads: ["references/keys.md"],
    forbidden_phrases: [{ phrase: "--force", file: "references/keys.md" }],
  },
};
const main = (from, to) => ({ "a/SKILL.md": skill(BODY.replace(from, to)) });

test.each([
  ["reword a rule", main("version", "release"), ["--accept", "retag"]],
  [
    "split into references",
    {
      ...main(/## Rules[^]*/, "Read `references/rules.md` too."),
      "a/references/rules.md": BODY.slice(BODY.indexOf("## Rules")),
    },
    [],
  ],
  ["rename a section", main("Rules", "Limits"), []],
  [
    "rename a reference",
    {
      ...main("keys.md", "signing.md"),
      "a/references/keys.md": null,
      "a/references/signing.md": KEYS,
    },
    [],
  ],
  ["retire a rule", main(`${RULE} `, ""), ["--retire", "retag"]],
])("%s takes at most two commands", async (_, edit, flags) => {
  const files = project(START).commit().write(edit);
  expect((await files.run(["check"])).status).toBe(1);
  expect((await files.run(["update", ...flags])).status).toBe(0);
  await files.run(["accept", "--base", "main", "--reason", "It is meant."]);
  expect(await files.found("check", "--base", "main")).toEqual([]);
});
