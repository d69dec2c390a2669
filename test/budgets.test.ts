import { expect, test } from "vitest";
import { brief, lintSkill, skill } from "./helpers.js";

const crlf = (text: string): string => text.replaceAll("\n", "\r\n");
const sizeOf = (body: string): number => Buffer.byteLength(crlf(skill(body)));
const BODY = "Brew the café 🚀.\n\nServe it.\n";

test.each<[string, object, number]>([
  ["the file with CRLF", {}, sizeOf(BODY)],
  ["the file as it is", { line_endings: "as_is" }, Buffer.byteLength(skill(BODY))],
  ["the body", { measure: "body" }, Buffer.byteLength(crlf(BODY))],
])("measuring %s, the exact size passes and one byte more fails", async (_, options, size) => {
  expect(await lintSkill(BODY, { budget: { ...options, max_bytes: size } })).toEqual([]);
  expect(await lintSkill(BODY, { budget: { ...options, max_bytes: size - 1 } })).toMatchObject([
    { rule: "byte-budget", severity: "error", line: 7 },
  ]);
});

test("a CRLF checkout has the same size", async () => {
  const files = { "SKILL.md": crlf(skill(BODY)) };
  expect(await lintSkill("", { budget: { max_bytes: sizeOf(BODY) } }, files)).toEqual([]);
  expect(brief(await lintSkill("", { budget: { max_bytes: sizeOf(BODY) - 1 } }, files))).toEqual([
    "byte-budget@7",
  ]);
});

test.each<[number, string[]]>([
  [8000, []],
  [8001, ["warning byte-budget"]],
  [30_000, ["warning byte-budget"]],
])("%i bytes with no budget", async (size, expected) => {
  const findings = await lintSkill("x".repeat(size - sizeOf("")));
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
});

test("max_tokens is called an estimate", async () => {
  const findings = await lintSkill("word ".repeat(100), { budget: { max_tokens: 50 } });
  expect(findings).toMatchObject([{ rule: "token-budget", severity: "error" }]);
  expect(findings[0]!.message).toMatch(/estimate/);
});

test.each<[string, object, string]>([
  ["required_phrases", { phrase: "café" }, "## Menu\n\nServe hot café"],
  ["required_sections", { section: "Menu" }, "## Menu\n\nServe hot café."],
])("within_bytes on %s counts to the end of the match", async (key, pin, upToEnd) => {
  const lint = (within_bytes: number) =>
    lintSkill("## Menu\n\nServe hot café.\n\n## Bill\n", { [key]: [{ ...pin, within_bytes }] });
  expect(await lint(sizeOf(upToEnd))).toEqual([]);
  expect(await lint(sizeOf(upToEnd) - 1)).toMatchObject([{ rule: "front-of-file" }]);
});

test.each<[number, string[]]>([
  [8000, []],
  [8001, ["front-of-file@7"]],
])("before_cut with a match that ends at byte %i", async (end, expected) => {
  const body = `${"x".repeat(end - sizeOf("\n\nHalt"))}\n\nHalt now.\n`;
  const pins = {
    required_phrases: [{ phrase: "Halt", before_cut: true }],
    budget: { max_bytes: 9000 },
  };
  expect(brief(await lintSkill(body, pins))).toEqual(expected);
});
