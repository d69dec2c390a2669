import { describe, expect, test } from "vitest";
import { rules } from "../../rules/index.js";
import { project } from "../command.js";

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
