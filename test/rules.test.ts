import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { rules } from "../rules/index.js";
import { generatedFiles } from "../scripts/generated.js";
import { project } from "./command.js";
import { lintSkill } from "./helpers.js";

const withRemovals = (example) =>
  Object.fromEntries(
    Object.entries(example).map(([path, text]) => [path, text === "" ? null : text]),
  );

describe.each(rules)("the examples of $id", (rule) => {
  const failing = () =>
    rule.base
      ? project({ ...rule.failing, ...rule.base })
          .commit()
          .write(rule.failing)
      : project(rule.failing);
  const args = rule.base ? ["--base", "main"] : [];

  test("the first fails this rule alone", async () => {
    const { findings } = await failing().json(args);
    expect([...new Set(findings.map((finding) => finding.rule))]).toEqual([rule.id]);
  });

  test("the second passes", async () => {
    expect(
      await failing()
        .write(withRemovals(rule.passing))
        .found(...args),
    ).toEqual([]);
  });
});

describe("generated files (`npm run generate` writes them)", () => {
  test.each(Object.entries(generatedFiles()))("%s is current", (path, text) => {
    expect(readFileSync(path, "utf8").replaceAll("\r\n", "\n")).toBe(text);
  });

  test("no page is left over", () => {
    expect(readdirSync("docs/rules").sort()).toEqual(
      ["README.md", ...rules.map((rule) => `${rule.id}.md`)].sort(),
    );
  });
});

describe("the published schema and the validator agree", () => {
  const validate = new Ajv({ strict: false }).compile(
    JSON.parse(generatedFiles()["invariants.schema.json"]),
  );

  test.each([
    ["", true],
    ["required_phrases:", true],
    [
      "required_phrases: [a, 404, { pattern: b, count: { min: 1 } }, { any_of: [c], file: [x.md] }]",
      true,
    ],
    ["required_conditions: [{ when: [a, { any_of: [b] }], never: c }]", true],
    ["order: [[a, { section: b }], { items: [a, { pattern: b }], file: x.md }]", true],
    ["validation_prose: [Input, { in: body }]", true],
    ["required_phrase: [a]", false],
    ["required_phrases: ['']", false],
    ["required_phrases: [{ phrase: a, pattern: b }]", false],
    ["forbidden_phrases: [{ phrase: a, count: 1 }]", false],
    ["required_conditions: [{ when: a }]", false],
    ["budget: { max_bytes: 0 }", false],
    ["rules: { unreadable-file: off }", false],
    ["version: 2", false],
  ])("%s", async (yaml, isValid) => {
    const findings = await lintSkill("Go.", yaml);
    expect([
      validate(parse(yaml)),
      !findings.some((finding) => finding.rule === "invalid-invariants"),
    ]).toEqual([isValid, isValid]);
  });
});
