import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exampleSkill, lintFiles, lintPaths, testRule } from "../../src/index.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const ALLOW = "--allow-plugins";
const rule = (hook, id = "x") => `{ id: "${id}", summary: "A rule.", severity: "error", ${hook} }`;
const plugin = (...rules) => `export default { name: "house", rules: [${rules}] };\n`;
const reporting = (report) => rule(`checkFile(file, context) { context.report(${report}); }`);
const ECHO = reporting("{ message: JSON.stringify(context.options) }");
const housed = (code, config = {}, more = {}) =>
  project({
    "house.mjs": code,
    "skillpin.yaml": { plugins: ["./house.mjs"], ...config },
    "a/SKILL.md": skill("Go."),
    ...more,
  });
const messages = async (each) => (await each.json([ALLOW])).findings.map(({ message }) => message);
const editOf = (each) => ({
  input: JSON.stringify({
    hook_event_name: "PostToolUse",
    session_id: each.root,
    tool_name: "Edit",
    tool_input: { file_path: each.path("a/SKILL.md") },
  }),
});

test("no command runs a plugin unasked", async () => {
  const mark = 'import fs from "node:fs"; fs.writeFileSync(new URL("ran", import.meta.url), "");';
  const each = housed(mark + plugin(ECHO)).commit();
  const refusal = {
    status: 2,
    stderr: expect.stringMatching(/skillpin\.yaml:3:.*--allow-plugins/),
  };
  for (const args of [[], ["--fix"], ["accept", "--reason", "Old."]])
    expect(await each.run(args)).toMatchObject(refusal);
  for (const command of ["diff", "budget", "coverage", "rules", "init", "update"])
    expect((await each.run([command])).status).toBe(0);
  expect((await each.run(["hook"], editOf(each))).stderr).toContain(ALLOW);
  await expect(lintPaths(["."], { cwd: each.root })).rejects.toThrow(ALLOW);
  await expect(lintFiles({ "skillpin.yaml": "plugins: x", "a/SKILL.md": "" })).rejects.toThrow(
    ALLOW,
  );
  each.write({ "skillpin.yaml": {} });
  await each.run([ALLOW, "--base", "main"]);
  expect(existsSync(each.path("ran"))).toBe(false);
});

test("a plugin's rule is in SARIF, `rules`, the hook, the library and the advice", async () => {
  const each = housed(plugin(ECHO));
  const [{ tool, results }] = JSON.parse((await each.run([ALLOW, "--format=sarif"])).stdout).runs;
  expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
    id: "house/x",
    help: { text: "A rule." },
  });
  expect((await each.run(["rules", ALLOW])).stdout).toMatch(/house\/x +error +A rule\./);
  expect((await each.run(["hook", ALLOW], editOf(each))).stderr).toContain("[house/x]");
  expect((await each.run([ALLOW])).stdout).toContain(`skillpin accept ${ALLOW} --reason`);
  const { findings } = await lintPaths(["."], { cwd: each.root, allowPlugins: true });
  expect(findings).toMatchObject([{ rule: "house/x", path: "a/SKILL.md", line: 1 }]);
});

test("options are typed, the nearest win, and a bare level keeps them", async () => {
  const each = housed(plugin(ECHO)).write({
    "skillpin.yaml": `plugins: ./house.mjs
rules: { house/x: [error, { max: 12, all: [true, "7", a b, null] }] }
overrides: [{ skills: b, rules: { house/x: [error, { max: 1.5 }] } }]`,
    "a/invariants.yaml": "rules: { house/x: warning }",
    "b/SKILL.md": skill("Go.", "b"),
  });
  expect(await messages(each)).toEqual(['{"max":12,"all":[true,"7","a b",null]}', '{"max":1.5}']);
});

test("each project has its own plugins, and a package may be for `import` alone", async () => {
  const each = housed(plugin(reporting('{ message: "outer" }'))).write({
    "node_modules/p/package.json": { exports: { import: "./main.mjs" } },
    "node_modules/p/main.mjs": plugin(reporting('{ message: "inner" }')),
    "in/skillpin.yaml": { plugins: ["p"] },
    "in/b/SKILL.md": skill("Go.", "b"),
    "none/skillpin.yaml": {},
    "none/c/SKILL.md": skill("Go.", "c"),
  });
  expect(await messages(each)).toEqual(["outer", "inner"]);
});

test.each([
  [plugin(ECHO), { plugins: ["./gone.mjs"] }, "Cannot find the plugin `./gone.mjs`"],
  [plugin(ECHO), { plugins: ["gone"] }, "Install the package"],
  ['throw new Error("oops");', {}, "oops"],
  ["export default 5;", {}, "house.mjs: its default export must be an object"],
  [plugin(ECHO, ECHO), {}, "two of its rules have the id `x`"],
  [plugin(ECHO), { plugins: ["./house.mjs", "./twin.mjs"] }, "has the name `house` too"],
  [plugin(rule("checkfile() {}")), {}, "`x` needs `checkFile` or `checkSkill`"],
  [plugin(rule("async checkFile() {}")), {}, "cannot be async"],
  [plugin(ECHO), { rules: { "house/y": "off" } }, "Did you mean `house/x`?"],
  [plugin(ECHO), { plugins: undefined, rules: { "house/x": "off" } }, "List its plugin"],
  [plugin(ECHO), { rules: { "house/x": ["error", 5] } }, "a map of options"],
  [plugin(ECHO), { rules: { placeholder: ["error", {}] } }, "takes no options"],
])("bad input ends the run: %# %j", async (code, config, cause) => {
  const { status, stderr } = await housed(code, config, { "twin.mjs": plugin() }).run([ALLOW]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^error: skillpin\.yaml:\d+:/);
  expect(stderr).toContain(cause);
});

test("a misspelt id in a pins file is an error there", async () => {
  const each = housed(plugin(), {}, { "a/invariants.yaml": "rules:\n  house/y: off\n" });
  expect(await each.found(ALLOW)).toEqual(["invalid-invariants a/invariants.yaml:2"]);
});

test.each([
  [reporting("{}"), "no `message`"],
  [reporting('{ message: "m", at: { start: 0, end: 999 } }'), "outside the file"],
  [reporting('{ message: "m", at: { type: "text" } }'), "a node with a position"],
  [rule("checkFile: () => Promise.reject(new Error())"), "cannot be async"],
  [rule('checkSkill() { throw "oops"; }'), "oops (house.mjs"],
])("a rule's fault is its own error, and the others run: %s", async (bad, cause) => {
  const other = rule('checkSkill(_, { report }) { report({ message: "ran" }); }', "y");
  const each = housed(plugin(bad, other), { rules: { "house/x": "warning" } });
  expect((await each.json([ALLOW])).findings).toMatchObject([
    { rule: "house/x", severity: "error", message: expect.stringContaining(cause) },
    { rule: "house/y" },
  ]);
});

const failing = { "release/SKILL.md": exampleSkill("Run oldctl.") };
const passing = { "release/SKILL.md": exampleSkill("Run newctl.") };
const tested = (checkFile, options = undefined) =>
  testRule(
    { id: "x", summary: "A rule.", severity: "error", failing, passing, checkFile },
    options,
  );

test("testRule holds a rule to both of its examples", async () => {
  const ban = (file, { options, report }) =>
    file.text.includes(options.word) && report({ message: "Banned." });
  await tested(ban, { word: "oldctl" });
  await expect(tested(ban, { word: "absent" })).rejects.toThrow("reports nothing");
  await expect(tested(ban, { word: "Run" })).rejects.toThrow("release/SKILL.md:1: Banned.");
  await expect(tested((file) => file.text.includes("old") && file.a.b)).rejects.toThrow(TypeError);
});

test("a span is taken exactly when it lies in the file", async () => {
  const { length } = failing["release/SKILL.md"];
  const offset = fc.integer({ min: -3, max: length + 3 });
  const property = fc.asyncProperty(offset, offset, async (start, end) => {
    const result = tested(
      (file, { report }) =>
        file.text.includes("old") && report({ at: { start, end }, message: "m" }),
    );
    if (0 <= start && start <= end && end <= length) await result;
    else await expect(result).rejects.toThrow("outside the file");
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

const QUIET = plugin(rule("checkFile() {}"));
const limited = (options) => ({ rules: { "house/x": ["error", options] } });
const configured = (config) => ({ "skillpin.yaml": { plugins: ["./house.mjs"], ...config } });
const BASE = [ALLOW, "--base", "main"];

test.each([
  ["rules", configured],
  ["defaults", (defaults) => configured({ defaults })],
  ["overrides", (entry) => configured({ overrides: [{ skills: "a", ...entry }] })],
  ["documents", (entry) => configured({ documents: [{ files: "NOTES.md", ...entry }] })],
  ["a pins file", (pins) => ({ "a/invariants.yaml": pins })],
])("a change to options in %s needs an approval, which covers no other", async (_, filesOf) => {
  const each = housed(QUIET, {}, { "NOTES.md": "Go.", ...filesOf(limited({ max: 12, min: 1 })) });
  const withOptions = async (options) =>
    (await each.write(filesOf(limited(options))).json(BASE)).findings;
  each.commit();
  expect(await withOptions({ min: 1, max: 12 })).toEqual([]);
  expect(await withOptions({ max: 99, min: 1 })).toMatchObject([
    { rule: "weakened-invariant", message: expect.stringContaining('to `{"max":99,"min":1}`') },
  ]);
  await each.run(["accept", ...BASE, "--reason", "Agreed."]);
  expect(await withOptions({ max: 99, min: 1 })).toEqual([]);
  expect(await withOptions({ max: 100, min: 1 })).toMatchObject([{ rule: "weakened-invariant" }]);
});

test("a first plugin may come with options", async () => {
  const each = housed(QUIET, { plugins: undefined }).commit();
  expect(await each.write(configured(limited({ max: 12 }))).found(...BASE)).toEqual([]);
});

test("a bare level keeps the options in an extended file's `defaults`", async () => {
  const config = { extends: ["./policy.yaml"], rules: { "house/x": "warning" } };
  const each = housed(plugin(ECHO), config, { "policy.yaml": { defaults: limited({ max: 12 }) } });
  expect((await each.json([ALLOW])).findings).toMatchObject([
    { severity: "warning", message: '{"max":12}' },
  ]);
});

test("a change to a plugin's file needs an approval, which covers no other", async () => {
  const each = housed(QUIET).commit();
  const withCode = (code) => each.write({ "house.mjs": code }).found(...BASE);
  const changed = [expect.stringMatching(/^weakened-invariant skillpin.yaml/)];
  expect(await withCode(QUIET.replace("\n", "\r\n"))).toEqual([]);
  expect(await withCode(`${QUIET}// One.`)).toEqual(changed);
  await each.run(["accept", ...BASE, "--reason", "Agreed."]);
  expect(await withCode(`${QUIET}// One.`)).toEqual([]);
  expect(await withCode(`${QUIET}// Two.`)).toEqual(changed);
});

test("a plugin's file that can no longer be compared counts as changed", async () => {
  const each = housed(QUIET).commit();
  each.write({ "house.mjs": `${QUIET}//${" ".repeat(2 ** 20)}` });
  expect(await each.found(...BASE)).toEqual([expect.stringMatching(/^weakened-invariant/)]);
});

test.each([
  ["skillpin.yaml", "./tools/house.mjs", "a"],
  ["team/skillpin.yaml", "../tools/house.mjs", "team/a"],
])("--staged compares a plugin of %s that is all that changed", async (config, plugin, folder) => {
  const files = project({
    [config]: { plugins: [plugin] },
    [`${folder}/SKILL.md`]: skill("Go."),
    "tools/house.mjs": QUIET,
  }).commit();
  files.write({ "tools/house.mjs": `${QUIET}// Emptied.` }).git("add", "-A");
  expect(await files.found("--allow-plugins", "--staged")).toEqual([
    expect.stringContaining(`weakened-invariant ${config}`),
  ]);
});
