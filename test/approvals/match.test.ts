import fc from "fast-check";
import { expect, test } from "vitest";
import { reasonsFor } from "../../src/approvals/match.js";

const step = (was, now, file = "a", rule = "removed-guard") => ({ rule, files: [file], was, now });
const covered = (changes, items) => [...reasonsFor(changes, [{ reason: "Meant.", items }]).keys()];

test("a change is covered just when approved steps lead from its old text to its new", () => {
  const text = fc.constantFrom("A", "B", "C", "D", "E");
  const steps = fc.array(fc.tuple(text, fc.oneof(text, fc.constant(""))), { maxLength: 8 });
  fc.assert(
    fc.property(steps, fc.constantFrom("B", "C", ""), (pairs, now) => {
      const reached = new Set(["A"]);
      pairs.forEach(() => pairs.forEach(([from, to]) => reached.has(from) && reached.add(to)));
      const items = pairs.map(([from, to]) => step(from, to));
      expect(covered([step("A", now)], items)).toHaveLength(Number(reached.has(now)));
      expect(covered([step("A", now, "b"), step("A", now, "a", "other")], items)).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a chain does not go on from a removal", () => {
  expect(covered([step("A", "B")], [step("A", ""), step("", "B")])).toEqual([]);
});

test("a step covers one loss, and goes first to the change that it names", () => {
  expect(covered([step("A", ""), step("A", "")], [step("A", "")])).toHaveLength(1);
  const changes = [step("A", ""), step("B", "")];
  expect(covered(changes, [step("A", "B"), step("B", "")])).toEqual([step("B", "")]);
});
