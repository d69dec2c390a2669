import { expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

test("max_tokens is called an estimate", async () => {
  const findings = await lintSkill("word ".repeat(100), { budget: { max_tokens: 50 } });
  expect(findings).toMatchObject([{ rule: "token-budget", severity: "error" }]);
  expect(findings[0]!.message).toMatch(/estimate/);
});
