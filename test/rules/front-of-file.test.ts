import { expect, test } from "vitest";
import { brief, lintSkill, skill } from "../helpers.js";

const crlf = (text: string): string => text.replaceAll("\n", "\r\n");
const sizeOf = (body: string): number => Buffer.byteLength(crlf(skill(body)));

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

test.each<[number, string[]]>([
  [19_600, []],
  [19_601, ["front-of-file@7"]],
])("before_cut leaves room for Claude Code's header: character %i", async (end, expected) => {
  const body = `${"x".repeat(end - "\n\nHalt".length)}\n\nHalt now.\n`;
  const pins = { required_phrases: [{ phrase: "Halt", before_cut: true }] };
  const config = { "../skillpin.yaml": "hosts: [claude-code]" };
  expect(brief(await lintSkill(body, pins, config))).toEqual(expected);
});
