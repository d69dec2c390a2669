import fc from "fast-check";
import { expect, test } from "vitest";
import { project } from "../command.js";

const skill = (name, body = "Go.") =>
  `---\nname: ${name}\ndescription: Plans one job.\n---\n\n${body}\n`;
const CLAUDE = ".claude-plugin/plugin.json";
const CODEX = ".codex-plugin/plugin.json";
const MARKET = ".claude-plugin/marketplace.json";
const TWO = { "skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("b") };
const market = (...plugins) => ({ name: "town", plugins });
const messages = async (files) =>
  (await project({ ...TWO, ...files }).json()).findings.map(({ message }) => message);

test("a fault of JSON is found on its line, however the file was saved", async () => {
  const files = project(TWO);
  const broken = fc.constantFrom('"x": [1,],', "// note", "'x': 1,", '"x": 01,', '"x" 1,');
  await fc.assert(
    fc.asyncProperty(fc.array(fc.json()), broken, fc.boolean(), async (values, bad, isWindows) => {
      const lines = ["{", ...values.map((value, i) => `"k${i}": ${value},`), bad, '"z": 1', "}"];
      files.write({ [CLAUDE]: isWindows ? `\uFEFF${lines.join("\r\n")}` : lines.join("\n") });
      expect(await files.found()).toEqual([`manifest ${CLAUDE}:${values.length + 2}`]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("another tool's plugin.json, a fixture and an excluded manifest are not read", async () => {
  const files = { "plugin.json": "{", [`tests/x/${CLAUDE}`]: "{", [`old/${CLAUDE}`]: "{" };
  expect(await messages({ ...files, "skillpin.yaml": "exclude: [old]\n" })).toEqual([]);
});

test("openai.yaml must parse", async () => {
  const files = project({ ...TWO, "skills/a/agents/openai.yaml": "a: 1\nb: c: d\n" });
  expect(await files.found()).toEqual(["manifest skills/a/agents/openai.yaml:2"]);
});

test("a path must lead to a skill, and a source to a folder", async () => {
  const skills = ["./skills/a", "./gone", "./docs", "./skills/b/SKILL.md"];
  expect(await messages({ [CLAUDE]: { name: "p", skills }, "docs/x.txt": "" })).toEqual([
    expect.stringContaining("no such folder"),
    expect.stringContaining("holds no SKILL.md"),
    expect.stringContaining("is a file"),
  ]);
  expect(await messages({ [MARKET]: market({ name: "p", source: "./gone" }) })).toHaveLength(1);
});

test("a skill is left out only where the list replaces the default folder", async () => {
  const plugin = { name: "p", skills: ["./skills/a"] };
  const entry = { ...plugin, source: "./" };
  const leftOut = [expect.stringContaining("skills/b is not listed")];
  expect(await messages({ [CLAUDE]: plugin })).toEqual([]);
  expect(await messages({ [CODEX]: plugin })).toEqual(leftOut);
  expect(await messages({ [MARKET]: market(entry) })).toEqual(leftOut);
  expect(await messages({ [MARKET]: market({ name: "a", source: "./skills/a" }) })).toEqual(
    leftOut,
  );
  const other = { name: "q", source: "./", skills: ["./skills/b"] };
  expect(await messages({ [MARKET]: market(entry, other) })).toEqual([]);
});

test("a staged change answers for the versions and paths that it touches", async () => {
  const files = project({
    [MARKET]: market({ name: "p", source: "./p", version: "1.0.0" }, { name: "q", source: "./q" }),
    [`p/${CLAUDE}`]: { name: "p", version: "1.0.0", skills: ["./more/a"] },
    "p/more/a/SKILL.md": skill("a"),
  }).commit();
  files.write({ [`p/${CLAUDE}`]: { name: "p", version: "1.1.0", skills: ["./more/a"] } });
  files.git("add", "-A");
  expect(await files.found("--staged")).toEqual([`manifest ${MARKET}:7`]);
  files.commit().git("rm", "-rq", "p/more");
  expect(await files.found("--staged")).toEqual([`manifest p/${CLAUDE}:5`]);
});

test("a staged command or shared script selects the skills that it bears on", async () => {
  const files = project({
    ...TWO,
    [CLAUDE]: { name: "p" },
    "skills/c/SKILL.md": skill("c", "Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/x.sh`."),
  }).commit();
  files.write({ "commands/a.md": "Go.\n", "scripts/x.sh": "echo\n" }).git("add", "-A");
  expect((await files.json(["--staged"])).summary.skills).toBe(2);
  expect(await files.found("--staged")).toEqual(["duplicate-name skills/a/SKILL.md:2"]);
  files.write({ "commands/a.md": "---\ndisable-model-invocation: true\n---\nGo.\n" });
  expect(await files.found()).toEqual([]);
});

test("a flat skill is found alone, but not among pages or where it was put away", async () => {
  const files = project({
    ".github/skills/a.md": skill("a"),
    ".github/skills/notes.md": "Notes.\n",
    "docs/skills/a.md": skill("a"),
    ".old/.claude/skills/a.md": skill("a"),
  });
  expect(await files.found()).toEqual(["skill-location .github/skills/a.md:1"]);
  expect(await messages({ ".claude/skills/.old/c/SKILL.md": skill("c") })).toEqual([]);
});

test("an Agent Plugin has no grouping folders", async () => {
  const plugin = { $schema: "https://agent-plugins.org/schema.json", name: "p" };
  expect(await messages({ "plugin.json": plugin, "skills/x/c/SKILL.md": skill("c") })).toEqual([
    expect.stringContaining("only the direct children"),
  ]);
});

test("an empty manifest is called so", async () => {
  expect(await messages({ [CLAUDE]: "" })).toEqual([expect.stringContaining("is empty")]);
});
