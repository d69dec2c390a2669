import { changedFields, findingOf, type Difference } from "./compare.js";

const SIGNS = { appeared: "+", disappeared: "-", changed: "~" } as const;
const KINDS = Object.keys(SIGNS) as Difference["kind"][];

/** How many differences of one kind a rule shows before the rest are folded. */
export const SHOWN = 10;

const ofKind = (differences: readonly Difference[], kind: Difference["kind"]): Difference[] =>
  differences.filter((difference) => difference.kind === kind);

const counts = (differences: readonly Difference[]): string =>
  KINDS.map((kind) => `${ofKind(differences, kind).length} ${kind}`).join(", ");

const shown = (value: unknown): string => JSON.stringify(value) ?? "(none)";

function describe(difference: Difference): string[] {
  const { path, line, column, severity, message } = findingOf(difference);
  const heading = `  ${SIGNS[difference.kind]} ${path}:${line}:${column} ${severity}: ${message}`;
  if (difference.kind !== "changed") return [heading];
  const { before, after } = difference;
  const fields = changedFields(before, after).flatMap((field) => [
    `      - ${field}: ${shown(before[field])}`,
    `      + ${field}: ${shown(after[field])}`,
  ]);
  return [heading, ...fields];
}

function describeRule(rule: string, differences: readonly Difference[], limit: number): string {
  const lines = KINDS.flatMap((kind) => {
    const all = ofKind(differences, kind);
    const folded = all.length - limit;
    const note = folded > 0 ? [`  ... ${folded} more ${kind}; --all shows them`] : [];
    return [...all.slice(0, limit).flatMap(describe), ...note];
  });
  return [`${rule}: ${counts(differences)}`, ...lines].join("\n");
}

export function report(differences: readonly Difference[], limit = SHOWN): string {
  if (differences.length === 0) return "No difference.";
  const rules = [...new Set(differences.map((each) => findingOf(each).rule))].sort();
  const sections = rules.map((rule) => {
    const own = differences.filter((each) => findingOf(each).rule === rule);
    return describeRule(rule, own, limit);
  });
  return [...sections, `In all: ${counts(differences)}.`].join("\n\n");
}
