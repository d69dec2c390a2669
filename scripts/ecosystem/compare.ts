import { isDeepStrictEqual } from "node:util";
import type { Finding } from "../../src/engine/finding.js";

/** A finding that appeared has no `before`, and one that disappeared has no `after`. */
export type Difference =
  | { readonly kind: "appeared"; readonly after: Finding }
  | { readonly kind: "disappeared"; readonly before: Finding }
  | { readonly kind: "changed"; readonly before: Finding; readonly after: Finding };

export const findingOf = (difference: Difference): Finding =>
  difference.kind === "disappeared" ? difference.before : difference.after;

const placeOf = ({ rule, path, line, column }: Finding): string =>
  JSON.stringify([rule, path, line, column]);

export function changedFields(before: Finding, after: Finding): (keyof Finding)[] {
  const fields = Object.keys({ ...before, ...after }) as (keyof Finding)[];
  return fields.filter((field) => !isDeepStrictEqual(before[field], after[field]));
}

/** Removes the first finding that passes the test from the list, and returns it. */
function take(findings: Finding[], test: (finding: Finding) => boolean): Finding | undefined {
  const index = findings.findIndex(test);
  return index < 0 ? undefined : findings.splice(index, 1)[0];
}

/** Two unequal findings of one rule that start at one place count as one that changed. */
export function compare(before: readonly Finding[], after: readonly Finding[]): Difference[] {
  const unmatched = new Map<string, Finding[]>();
  const at = (finding: Finding): Finding[] => unmatched.get(placeOf(finding)) ?? [];
  for (const finding of before) unmatched.set(placeOf(finding), [...at(finding), finding]);

  // Equal findings pair off first, so that a new one at the same place cannot take their partner.
  const fresh = after.filter((each) => !take(at(each), (old) => isDeepStrictEqual(old, each)));
  const differences = fresh.map((finding): Difference => {
    const old = at(finding).shift();
    return old
      ? { kind: "changed", before: old, after: finding }
      : { kind: "appeared", after: finding };
  });
  const gone = [...unmatched.values()].flat();
  return [...differences, ...gone.map((old): Difference => ({ kind: "disappeared", before: old }))];
}
