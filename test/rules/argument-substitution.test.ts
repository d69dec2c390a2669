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
