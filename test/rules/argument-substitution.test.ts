import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

test.each([
  ...["It costs $2.40, or $3.10.", "About $5 per seat.", "Up to $1,000."].map((body) => [
    body,
    ["argument-substitution@5"],
  ]),
  ...["Open $1 and $2.", "It costs $24.00 or \\$2.40.", "`$2.40`"].map((body) => [body, []]),
])("%j", async (body, expected) => {
  expect(brief(await lintSkill(body))).toEqual(expected);
});

test.each([
  ["du | awk '{print $1}'", ["argument-substitution@6"]],
  ["awk -F ':' -v n=\"$N\" '\n  { print $0 }'", ["argument-substitution@7"]],
  ["awk '{print $NF, $(1), \\$2, $10}'", []],
  ["awk '{print}' \"$1\"", []],
])("in a fence, %j", async (code, expected) => {
  expect(brief(await lintSkill(`\`\`\`sh\n${code}\n\`\`\``))).toEqual(expected);
});
