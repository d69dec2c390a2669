import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const fence = (code, language = "sh") => `\`\`\`${language}\n${code}\n\`\`\``;

test.each([
  ...[
    "It costs $2, or $3 each.",
    "About $5 per seat.",
    "Only $5/month.",
    "Just $1,50.",
    "Pay \\\\$2 each.",
  ].map((body) => [body, ["argument-substitution@5"]]),
  ...[
    "Open $1 and $2.",
    "It costs $24 or \\$2 each.",
    "`$2 each`",
    "It costs $2.40.",
    "It costs $1,000.",
    "It costs $5k.",
    "US$5 each.",
  ].map((body) => [body, []]),
])("%j", async (body, expected) => {
  expect(brief(await lintSkill(body))).toEqual(expected);
});

test.each([
  ["du | awk '{print $1}'", []],
  ["size() { du | awk -F: '{ print $1, $2 }'; }", []],
  ["awk -v n=1 '{print $1}'", [6]],
  ["awk '{print $1, $NF}'", [6]],
  ["du | awk '/x/ {print $1}'", [6]],
  ["awk -F ':' -v n=\"$N\" '\n  { print $0 }'", [7]],
  ["awk '{print $NF, $(1), \\$2, $10}'", []],
  ["awk '{print}' \"$1\"", []],
  ['greet() { echo "$1"; }', [6]],
  ['function greet {\n  echo "${NAME}"\n  echo "$1"\n}', [8]],
  ['greet() {\n  echo "${1}"\n}\ngreet "$1"', []],
  ['greet() { echo hi; }\ngreet "$1"\nbye() {\n  exit\n}', []],
  ['#!/usr/bin/env bash\ncd "$1"', [7]],
  ["find . -exec sh -c 'wc \"$1\"' _ {} +", [6]],
  ['cd "$(dirname "$0")"', [6]],
  ["gh issue view $1", []],
])("in a fence, %j", async (code, lines) => {
  expect((await lintSkill(fence(code))).map(({ line }) => line)).toEqual(lines);
});

test("a function of another language is not the shell's", async () => {
  expect(await lintSkill(fence('function f() {\n  open("$1");\n}', "js"))).toEqual([]);
});

test.each([
  ["price", [8, 9]],
  ["shell code", [5, 8]],
  ["", [9]],
])("an accepted entry with the text %j leaves the other kinds", async (text, lines) => {
  const body = `Pay $2 each, or $3 each.\n\n${fence("awk '$1 > 2'\nf() { echo $1 $2; }")}`;
  const accepted = `accepted:\n  - { file: a/SKILL.md, rule: argument-substitution, ${text && `text: ${text},`} reason: Old. }\n`;
  const findings = await lintSkill(body, undefined, { "../skillpin-accepted.yaml": accepted });
  expect(findings.map(({ line }) => line)).toEqual(lines);
});
