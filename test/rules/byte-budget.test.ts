import { expect, test } from "vitest";
import { brief, lintSkill, skill } from "../helpers.js";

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
])("%i bytes with no budget, where Codex is named", async (size, expected) => {
  const findings = await lintSkill("x".repeat(size - sizeOf("")), undefined, {
    "../skillpin.yaml": "hosts: [codex, claude-code]",
  });
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
});
