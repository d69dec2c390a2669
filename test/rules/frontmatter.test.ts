import { expect, test } from "vitest";
import { lintFiles } from "../../src/index.js";
import { lintSkill } from "../helpers.js";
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
  [block("name: 12\ndescription: Sorts."), "error@2"],
  [block(`name: ${"a".repeat(65)}\ndescription: Sorts.`), "error@2"],
  ...[
    "Modes: two",
    "Use when:",
    "*Always* sort",
    "`seed` sorter",
    "@team sorts",
    "% done",
    '"Fast" sorter',
    "[beta] Sorts",
    "- sorts",
    "#1 sorter",
    "{{name}}",
    "[Sorts]",
  ].map((value) => [described(value), "error@3"]),
  ...[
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
  [more("argument-hint: [bed] [row]"), "error@4"],
  [more("allowed_tools: Read"), "warning@4"],
  [more("user-invocable: maybe"), "warning@4"],
  [more("effort: huge"), "warning@4"],
  [more("metadata:\n  note: a: b"), "error@5"],
  [more("metadata:\n\tnote: a"), "error@5"],
  [more(`compatibility: ${"x".repeat(501)}`), "error@4"],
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

test("each cause is reported, and the rest is still read", async () => {
  expect(await found(`\uFEFF--- \nname: b\ndescription: Modes: two\n---\n`)).toEqual([
    "error@1",
    "error@1",
    "warning@2",
    "error@3",
  ]);
});
