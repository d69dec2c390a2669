import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const LONG = skill(`${"One more detail.\n".repeat(500)}\n## Boundaries\n\nStop here.\n`);
const CLAUDE = { ".claude-plugin/plugin.json": {}, "skills/a/SKILL.md": LONG };
const AGENT_PLUGIN = { "plugin.json": { $schema: "https://agent-plugins.org/plugin.json" } };
const CUT = ["byte-budget", "boundary-past-cut"];
const rulesOf = async (files) =>
  (await project({ "skillpin.yaml": {}, ...files }).json()).findings.map(({ rule }) => rule);

test.each([
  ["no sign", { "skills/a/SKILL.md": LONG }, CUT],
  ["under .claude", { ".claude/skills/a/SKILL.md": LONG }, []],
  ["under .gemini", { ".gemini/skills/a/SKILL.md": LONG }, []],
  [
    "linked for Codex",
    { ".claude/skills/a/SKILL.md": LONG, ".agents/skills": { link: "../.claude/skills" } },
    CUT,
  ],
  ["a Claude Code plugin", CLAUDE, []],
  ["a Codex plugin elsewhere", { ...CLAUDE, "plugins/p/.codex-plugin/plugin.json": {} }, CUT],
  ["a Codex plugin in the tests", { ...CLAUDE, "tests/p/.codex-plugin/plugin.json": {} }, []],
  ["an Agent Plugin", { ...CLAUDE, ...AGENT_PLUGIN }, CUT],
  ["configured hosts", { ...CLAUDE, "skillpin.yaml": { hosts: ["codex"] } }, CUT],
  ["a ratchet", { ...CLAUDE, "skillpin.yaml": { over_budget: { a: 8100 } } }, ["byte-budget"]],
  [
    "before_cut",
    {
      ...CLAUDE,
      "skills/a/invariants.yaml": { required_phrases: [{ phrase: "Stop here", before_cut: true }] },
    },
    ["front-of-file"],
  ],
])("Codex's cut: %s", async (_, files, expected) => {
  expect(await rulesOf(files)).toEqual(expected);
});

test("a nested skill is reported only where Codex lists it", async () => {
  const outer = { "skills/a/SKILL.md": skill("Go.") };
  const inner = skill("Go.", "b");
  expect(await rulesOf({ ...outer, "skills/a/b/SKILL.md": inner })).toEqual(["skill-location"]);
  expect(await rulesOf({ ...outer, "skills/a/1/2/3/4/5/b/SKILL.md": inner })).toEqual([]);
  expect(await rulesOf({ ...outer, "skills/a/.old/b/SKILL.md": inner })).toEqual([]);
  expect(await rulesOf({ ...outer, ...AGENT_PLUGIN, "skills/a/b/SKILL.md": inner })).toEqual([]);
  expect(await rulesOf({ ...outer, "skills/a/b/SKILL.md": "Go.\n" })).toEqual([]);
});

test("a sub-skill that the outer skill names is meant, and a template is not", async () => {
  const nested = (name) => ({
    "a/SKILL.md": skill(`Read ${name}/SKILL.md.`),
    [`a/${name}/SKILL.md`]: skill("Go.", name),
  });
  expect(await rulesOf(nested("ios"))).toEqual([]);
  expect(await rulesOf(nested("template"))).toEqual(["skill-location"]);
});

test("a dangling link in a skills folder", async () => {
  const dir = project({ "skills/b": { link: "../gone" }, "docs/c": { link: "gone" } });
  expect(await dir.found()).toEqual(["skill-location skills/b:1"]);
  expect(await dir.found("skills/b")).toEqual(["skill-location skills/b:1"]);
});

test("variants for different hosts are no duplicates, but two for one host are", async () => {
  const dir = project({
    "skills/a/SKILL.md": skill("One."),
    "skills/codex/a/SKILL.md": skill("Two."),
    "skills/for-claude/a/SKILL.md": skill("Three."),
  });
  expect(await dir.found()).toEqual([]);
  dir.write({ "skills/codex/more/a/SKILL.md": skill("Four.") });
  expect(await dir.found()).toEqual(["duplicate-name skills/codex/more/a/SKILL.md:2"]);
});

test("a numbered subsection is a topic, not the skill's limits", async () => {
  const files = { "a/SKILL.md": LONG.replace("## Boundaries", "### 7. Boundaries") };
  expect(await rulesOf(files)).toEqual(["byte-budget"]);
});
