import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "../../scripts/ecosystem/compare.js";
import { report } from "../../scripts/ecosystem/report.js";

const finding = (fields = {}) => ({
  rule: "a",
  severity: "error",
  path: "SKILL.md",
  line: 1,
  column: 1,
  message: "Bad.",
  help: "Fix it.",
  related: [],
  ...fields,
});

test("the order of findings is no difference", () => {
  const findings = [finding(), finding({ message: "Worse." }), finding({ line: 2 })];
  expect(report(compare(findings, findings.toReversed()))).toBe("No difference.");
});

test.each([{ message: "Worse." }, { help: "" }, { severity: "warning" }, { related: [{}] }])(
  "a finding with %o has changed",
  (fields) => {
    const [before, after] = [finding(), finding(fields)];
    expect(compare([before], [after])).toEqual([{ kind: "changed", before, after }]);
  },
);

test("a new finding at the place of an old one has appeared", () => {
  const after = finding({ message: "Worse." });
  expect(compare([finding()], [after, finding()])).toEqual([{ kind: "appeared", after }]);
});

test("the differences turn the old findings into the new, repeats included", () => {
  const fields = { line: fc.nat(2), rule: fc.constantFrom("a", "b"), help: fc.nat(1) };
  const findings = fc.array(fc.record(fields).map(finding));
  const sorted = (list) => list.map((each) => JSON.stringify(each)).sort();
  const property = fc.property(findings, findings, (before, after) => {
    const side = (name) => compare(before, after).flatMap((each) => each[name] ?? []);
    expect(sorted([...before, ...side("after")])).toEqual(sorted([...after, ...side("before")]));
  });
  fc.assert(property, { seed: 1 });
});

test("the report groups by rule, and shows the fields that changed", () => {
  const before = [finding({ rule: "b" }), finding()];
  const after = [finding({ rule: "b", help: "Mend it." }), finding({ line: 2 })];
  expect(report(compare(before, after))).toBe(`a: 1 appeared, 1 disappeared, 0 changed
  + SKILL.md:2:1 error: Bad.
  - SKILL.md:1:1 error: Bad.

b: 0 appeared, 0 disappeared, 1 changed
  ~ SKILL.md:1:1 error: Bad.
      - help: "Fix it."
      + help: "Mend it."

In all: 1 appeared, 1 disappeared, 1 changed.`);
});

test("a long list is folded, and hides no other kind of difference", () => {
  const after = Array.from({ length: 12 }, (_, i) => finding({ line: i + 2 }));
  const differences = compare([finding()], after);
  expect(report(differences)).toContain("2 more appeared; --all shows them\n  - SKILL.md:1:1");
  expect(report(differences, Infinity).match(/^ {2}\+/gm)).toHaveLength(12);
});

test.each([
  [["HEAD"], "Usage:"],
  [["HEAD", "no-such-folder"], "no-such-folder is not a folder."],
  [["no-such-ref", "."], "no-such-ref is not a commit"],
])("%j stops the run with its cause", (args, cause) => {
  const command = ["--import", "tsx", "scripts/ecosystem/run.ts", ...args];
  const outcome = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
