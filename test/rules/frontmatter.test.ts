import { expect, test } from "vitest";
import { lintFiles } from "../../src/index.js";
import { project } from "../command.js";
import { lintSkill, skill } from "../helpers.js";
import reports from "./bug-reports.json" with { type: "json" };

const block = (yaml) => `---\n${yaml}\n---\nGo.\n`;
const described = (value) => block(`name: a\ndescription: ${value}`);
const more = (yaml) => block(`name: a\ndescription: Sorts.\n${yaml}`);
const found = async (text, files = {}) =>
  (await lintSkill("", undefined, { "SKILL.md": text, ...files })).map(
    ({ severity, line }) => `${severity}@${line}`,
  );

test.each(reports)("reported in public: $name", async ({ files, expect: expected }) => {
  const { findings } = await lintFiles(files);
  const names = findings.map(({ rule, line }) =>
    expected.includes(rule) ? rule : `${rule}@${line}`,
  );
  expect(names).toEqual(expected);
});

test.each([
  ["", "error@1"],
  ["# Title\n", "error@1"],
  ["---\nname: a\ndescription: Sorts.\n", "error@1"],
  ["---\n---\nGo.", "error@1"],
  [`\n${more("")}`, "error@1"],
  [`# Title\n\n${more("")}`, "error@3"],
  [block("name: a"), "error@1"],
  [block("description: Sorts."), "warning@1"],
  [block("name: a\ndescripton: Sorts."), "error@3"],
  [block("name: a\ndescription:Sorts."), "error@3"],
  [block("name: b\ndescription: Sorts."), "warning@2"],
  [block("name: My Skill\ndescription: Sorts."), "warning@2"],
  [block("name: 12\ndescription: Sorts."), "warning@2"],
  [block(`name: ${"a".repeat(65)}\ndescription: Sorts.`), "error@2"],
  ...[
    "Modes: two\n  or three",
    "Use when:",
    "*Always* sort",
    "% done",
    '"Fast" sorter',
    "- sorts",
    "#1 sorter",
    "{{name}}",
    "[Sorts]",
  ].map((value) => [described(value), "error@3"]),
  ...[
    "Modes: two",
    "`seed` sorter",
    "@team sorts",
    "[beta] Sorts",
    "Fixes issue #12",
    "Fixes\n  #12 too",
    "Counts the # of seeds",
    "&more sorting",
    "!urgent sorting",
  ].map((value) => [described(value), "warning@3"]),
  [described("'It's fast'"), "error@3"],
  [described('"C:\\seeds"'), "error@3"],
  [described(""), "error@3"],
  [described("🌱".repeat(1025)), "error@3"],
  [more("description: Again."), "error@4"],
  [more("argument-hint: [bed]"), "warning@4"],
  [more("argument-hint: [bed] [row]"), "warning@4"],
  [more("allowed_tools: Read"), "warning@4"],
  [more("user-invocable: maybe"), "warning@4"],
  [more("effort: huge"), "warning@4"],
  [more("metadata:\n  note: a: b"), "warning@5"],
  [more("metadata:\n  words: [a, @b]"), "error@5"],
  ["---\nname: a\ndescription: Sorts.\n--- \nGo.\n", "error@4"],
  [more("metadata:\n\tnote: a"), "error@5"],
  [more(`compatibility: ${"x".repeat(501)}`), "warning@4"],
  [described('"Sorts --- by month."'), "error@3"],
  [more("# --- tools ---\nmodel: opus"), "error@4"],
  [described("Sorts\u001b seeds."), "error@3"],
  ...["v1", "[a]", "~", "\n  short-description: [a]", '""'].map((value) => [
    more(`metadata: ${value}`),
    "error@4",
  ]),
  [more("metadata:\n  by: me\n  disable-model-invocation: true"), "warning@6"],
  [more("metadata:\n  context: fork"), "warning@5"],
  [more(`when_to_use: ${"x".repeat(1531)}`), "warning@4"],
])("%j gives one finding", async (text, expected) => {
  expect(await found(text)).toEqual([expected]);
  expect(await found(text.replaceAll("\n", "\r\n"))).toEqual([expected]);
});

test.each([
  described("🌱".repeat(1024)),
  more(`metadata:\n${"  # note  \n".repeat(60)}  k: v`),
  described("Sorts C# at https://example.com/a#b, 10:30. # a comment"),
  described(">-\n  Two modes: #1\n  and #2."),
  described('"Two modes: #1"'),
  more(
    "user-invocable: no\nbackground: 1\nallowed-tools: [Read]\nversion: 1.0\nmode: fast\ntools: Read",
  ),
  more("context: inline\neffort: 3\nmetadata: {}"),
  more("metadata:\n  model: mine\n  context: garden\n  user-invocable: true"),
  more("argument-hint: bed\nmetadata:\n  argument-hint: bed"),
  described("Sorts --\tby month."),
  more("metadata:"),
  more("metadata: # none yet"),
  more("model: &m opus\nagent: *m"),
])("%j is sound", async (text) => {
  expect(await found(text)).toEqual([]);
});

test("the host `spec` is strict about names and keys", async () => {
  const spec = { "../skillpin.yaml": "hosts: [spec]" };
  expect(await found(block("name: b\ndescription: Sorts.\nmodel: x"), spec)).toEqual([
    "error@2",
    "error@4",
  ]);
});

test.each([
  [`\uFEFF${more("")}`, "error", "warning"],
  [block("name: a"), "error", "warning"],
  [more("description: Again."), "error", "warning"],
  [more("license: MIT\nlicense: ISC"), "warning", "warning"],
  [described("*Always* sort"), "error", "warning"],
  [described('"Fast" sorter'), "error", "error"],
  [block("name: b\ndescription: Sorts."), "warning", ""],
  [more("argument-hint: [bed]"), "warning", ""],
  ["Go.\n", "error", "warning"],
  [more("metadata: v1"), "error", "warning"],
  [described("Sorts\u0007."), "error", "warning"],
  [described("Sorts --- all."), undefined, "error"],
  [more("").replace("---", "--- "), "warning", "warning"],
])("%j is an error only for a host that it harms", async (text, codex, claude) => {
  const severities = async (files) =>
    (await lintFiles(files)).findings.map((f) => f.severity).join();
  const under = (host) => severities({ "a/SKILL.md": text, "skillpin.yaml": `hosts: [${host}]` });
  expect(await under("codex")).toBe(codex ?? "");
  expect(await under("claude-code")).toBe(claude);
  expect(await severities({ ".claude/skills/a/SKILL.md": text })).toBe(claude);
  expect(await severities({ ".gemini/skills/a/SKILL.md": `\uFEFF${more("")}` })).toBe("error");
});

test.each([
  ["allowed-tools: [Read, Grep]", ["error@4"]],
  ["metadata:\n  tags: [a]", ["error@4"]],
  ['allowed-tools: "[Read]"\nmetadata:\n  argument-hint: bed', []],
])("under `spec`, %j", async (yaml, expected) => {
  expect(await found(more(yaml), { "../skillpin.yaml": "hosts: [spec, claude-code]" })).toEqual(
    expected,
  );
});

test("each cause is reported, and the rest is still read", async () => {
  expect(await found(`\uFEFF--- \nname: b\ndescription: Modes: two\n---\n`)).toEqual([
    "error@1",
    "error@1",
    "warning@2",
    "warning@3",
  ]);
});

test.each([
  ["spec", "Modes: two", ["error@3"]],
  ["claude-api", "Draws a `<Chart>`.", ["error@3"]],
  ["claude-api", "Sorts when a < b and b > c.", []],
  ["codex", "Draws a `<Chart>`.", []],
])("under %s, the description %j", async (host, value, expected) => {
  const config = { "../skillpin.yaml": `hosts: [${host}]` };
  expect(await found(described(value), config)).toEqual(expected);
});

test.each([
  ["A link to the ticket", "argument-hint"],
  ["ticket", "arguments"],
])("`argument: %s` is meant as `%s`", async (value, key) => {
  const [{ help }] = await lintSkill("", undefined, { "SKILL.md": more(`argument: ${value}`) });
  expect(help).toBe(`Rename it to \`${key}\`.`);
});

test("a name may equal a link to the skill, but not a link to another", async () => {
  const { findings } = await project({
    "skills/a/SKILL.md": skill("Go.", "my-a"),
    "skills/b/SKILL.md": skill("Go.", "my-b"),
    ".agents/skills/my-a": { link: "../../skills/a" },
    ".agents/skills/my-b": { link: "../../skills/a" },
  }).json([]);
  expect(findings.map(({ path }) => path)).toEqual(["skills/b/SKILL.md"]);
});

test("a SKILL.md apart from the `skills` folders, or a form, is no live skill", async () => {
  const { findings } = await lintFiles({
    ...Object.fromEntries([..."abcde"].map((n) => [`core-skills/${n}/SKILL.md`, skill("Go.", n)])),
    "skills/bare/SKILL.md": "Go.\n",
    "bundles/bare/SKILL.md": "Go.\n",
    "trials/before/SKILL.md": skill("Go."),
    "templates/new/SKILL.md": skill("TODO: the steps.", "[TODO: name]"),
  });
  expect(findings.map(({ path }) => path)).toEqual(["skills/bare/SKILL.md"]);
});
