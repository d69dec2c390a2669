import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { generatedFiles } from "../../scripts/generated.js";
import { lintSkill } from "../helpers.js";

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
