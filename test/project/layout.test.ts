import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const LONG = skill(`${"One more detail.\n".repeat(500)}\n## Boundaries\n\nStop here.\n`);
const CLAUDE = { ".claude-plugin/plugin.json": {}, "skills/a/SKILL.md": LONG };
const AGENT_PLUGIN = { "plugin.json": { $schema: "https://agent-plugins.org/plugin.json" } };
const CUT = ["byte-budget", "boundary-past-cut"];
const rulesOf = async (files) =>
  (await project({ "skillpin.yaml": {}, ...files }).json()).findings.map(({ rule }) => rule);

const manifest = (content) => ({ "plugin.json": content, "skills/a/SKILL.md": LONG });

test.each([
  ["no sign", { "skills/a/SKILL.md": LONG }, []],
  ["under .agents", { ".agents/skills/a/SKILL.md": LONG }, []],
  ["a Claude Code plugin", CLAUDE, []],
  ["an older Codex plugin", { ...CLAUDE, ".codex-plugin/plugin.json": {} }, []],
  ["an Agent Plugin", { ...CLAUDE, ...AGENT_PLUGIN }, CUT],
  ["a BOM and escapes", manifest('\uFEFF{"$schema":\r\n"https:\\/\\/agent-plugins.org/a"}'), CUT],
  ["another schema", manifest({ $schema: "https://example.com/agent-plugins.org" }), []],
  ["a nested schema", manifest({ extra: AGENT_PLUGIN["plugin.json"] }), []],
  ["a manifest that is no object", manifest("null"), []],
  ["a manifest that is no JSON", manifest("{"), []],
  [
    "too deep for the plugin",
    { ...AGENT_PLUGIN, "skills/group/a/SKILL.md": LONG },
    ["skill-location"],
  ],
  ["beside the plugin's skills", { ...AGENT_PLUGIN, ".agents/skills/a/SKILL.md": LONG }, []],
  [
    "beside another plugin",
    { "p/plugin.json": AGENT_PLUGIN["plugin.json"], "q/skills/a/SKILL.md": LONG },
    [],
  ],
  [
    "linked into the plugin",
    { ...AGENT_PLUGIN, "shared/a/SKILL.md": LONG, "skills/a": { link: "../shared/a" } },
    CUT,
  ],
  [
    "hosts without Codex",
    { ...CLAUDE, ...AGENT_PLUGIN, "skillpin.yaml": { hosts: ["claude-code"] } },
    [],
  ],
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

test.each([
  ["no sign", {}, null],
  ["an Agent Plugin", AGENT_PLUGIN, 8000],
  ["Codex named", { "skillpin.yaml": { hosts: ["codex"] } }, 8000],
  ["Claude Code named", { "skillpin.yaml": { hosts: ["claude-code"] } }, null],
])("budget and init follow the cut: %s", async (_, files, limit) => {
  const dir = project({ ...files, "skills/a/SKILL.md": skill("Never retag.") });
  const { stdout } = await dir.run(["budget"]);
  expect(stdout).toContain(limit ? "of 8,000 bytes" : "no byte limit applies");
  await dir.run(["init"]);
  const [budget = null] = /budget: .*/.exec(dir.read("skills/a/invariants.yaml")) ?? [];
  expect(budget).toBe(limit && `budget: { max_bytes: ${limit} }`);
});

test("a manifest selects its skills, and --staged reads the staged one", async () => {
  const dir = project({ "skills/a/SKILL.md": LONG }).commit().write(AGENT_PLUGIN);
  const found = async (...args) => (await dir.json(args)).findings.map(({ rule }) => rule);
  expect(await found("plugin.json")).toEqual(CUT);
  dir.git("add", "-A");
  dir.write({ "plugin.json": {} });
  expect(await found("--staged")).toEqual(CUT);
  expect(await found()).toEqual([]);
});

test("a plugin is found above the working folder, with no repository", async () => {
  const dir = project({ ...AGENT_PLUGIN, "skills/a/SKILL.md": LONG });
  const { findings } = await dir.json([], { cwd: "skills/a" });
  expect(findings.map(({ rule }) => rule)).toEqual(CUT);
});

test.each([
  ["no sign", "skills", {}, ["skill-location"]],
  ["under .claude", ".claude/skills", {}, []],
  ["under .gemini", ".gemini/skills", {}, []],
  [
    "linked for Codex",
    ".claude/skills",
    { ".agents/skills": { link: "../.claude/skills" } },
    ["skill-location"],
  ],
  ["a Claude Code plugin", "skills", { ".claude-plugin/plugin.json": {} }, []],
  [
    "a Codex plugin elsewhere",
    "skills",
    { ".claude-plugin/plugin.json": {}, "plugins/p/.codex-plugin/plugin.json": {} },
    ["skill-location"],
  ],
  [
    "a Codex plugin in the tests",
    "skills",
    { ".claude-plugin/plugin.json": {}, "tests/p/.codex-plugin/plugin.json": {} },
    [],
  ],
])("whether Codex loads a skill: %s", async (_, folder, files, expected) => {
  const linked = {
    [`${folder}/a/main.md`]: skill("Go."),
    [`${folder}/a/SKILL.md`]: { link: "main.md" },
  };
  const rules = await rulesOf({ ...linked, ...files });
  expect(rules.filter((rule) => rule === "skill-location")).toEqual(expected);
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
  const files = {
    ...AGENT_PLUGIN,
    "skills/a/SKILL.md": LONG.replace("## Boundaries", "### 7. Boundaries"),
  };
  expect(await rulesOf(files)).toEqual(["byte-budget"]);
});
