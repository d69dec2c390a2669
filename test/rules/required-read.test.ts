import { expect, test } from "vitest";
import { lintSkill, skill } from "../helpers.js";

const rulesOfText = async (text: string, pins: object) => {
  const files = {
    "SKILL.md": text.startsWith("---") ? text : skill(text),
    "references/a.md": "A.\n",
    "references/b.md": "B.\n",
    "../skillpin.yaml": "rules: { unreachable-reference: off }",
  };
  return (await lintSkill("", pins, files)).map(({ rule }) => rule);
};

const rulesOf = async (...input: Parameters<typeof lintSkill>): Promise<string[]> =>
  (await lintSkill(...input)).map(({ rule }) => rule);
const READ = { required_reads: ["references/x.md"] };

test.each([
  ["Read [the notes](references/a.md) first.", true],
  ["Read ~~[old](references/a.md)~~ [new](references/b.md) first.", false],
  ["Read [references/a.md](references/b.md) first.", false],
])("%j is a read of references/a.md: %s", async (text, holds) => {
  expect(await rulesOfText(text, { required_reads: ["references/a.md"] })).toEqual(
    holds ? [] : ["required-read"],
  );
});

test.each<[string, object, string[]]>([
  ["Consult `x.md` first.", { required_reads: [{ reference: "x.md", qualifier: "first" }] }, []],
  [
    "Consult `x.md`.",
    { required_reads: [{ reference: "x.md", qualifier: "first" }] },
    ["required-read"],
  ],
  ["Do not read `x.md`.", { required_reads: [{ reference: "x.md" }] }, ["required-read"]],
  ["There is also `x.md`.", { required_reads: [{ reference: "x.md" }] }, ["required-read"]],
  ["Read `y.md`.", { required_reads: [{ reference: "y.md" }] }, ["required-read"]],
])("%j with %j", async (body, pins, expected) => {
  expect(await rulesOf(body, pins, { "x.md": "Notes.\n" })).toEqual(expected);
});

test.each([
  ["Read the diff, and never use `references/x.md`.", READ, ["required-read"]],
  ["Read the diff; `references/x.md` is obsolete.", READ, ["required-read"]],
  ["Read `references/y.md`, not `references/z.md` or `references/x.md`.", READ, ["required-read"]],
  ["Open the PR and delete `references/x.md`.", READ, ["required-read"]],
  ["`references/x.md` lists open questions.", READ, ["required-read"]],
  ["Read `old/references/x.md`.", READ, ["required-read"]],
  ["Read `a.md`, `b.md`, and `references/x.md`.", READ, []],
  ["`references/x.md` owns the format: read it now.", READ, []],
  ["Read [the guide][g].\n\n[g]: references/x.md", READ, []],
  ["First read:\n\n- `references/x.md`", READ, []],
])("%j with %j gives %j", async (body, pins, expected) => {
  const findings = await lintSkill(
    body,
    { ...pins, rules: { "broken-reference": "off" } },
    { "references/x.md": "Sort. END\n" },
  );
  expect(findings.map(({ rule }) => rule)).toEqual(expected);
});
