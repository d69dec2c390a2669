import type { DetailedFinding, DetailedResult, Summary } from "./finding.js";

const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export const byRule = (a: DetailedFinding, b: DetailedFinding): number => compare(a.rule, b.rule);

/** Findings that tie are one rule's, and stay in the order that it gave them. */
function sorted(findings: readonly DetailedFinding[]): DetailedFinding[] {
  return findings.toSorted(
    (a, b) => compare(a.path, b.path) || a.line - b.line || a.column - b.column || byRule(a, b),
  );
}

export function resultOf(
  findings: readonly DetailedFinding[],
  { skills, documents, files, pins, accepted, skipped }: Omit<Summary, "errors" | "warnings">,
): DetailedResult {
  const errors = findings.filter((finding) => finding.severity === "error").length;
  return {
    version: 1,
    findings: sorted(findings),
    summary: {
      skills,
      documents,
      files,
      pins,
      errors,
      warnings: findings.length - errors,
      accepted,
      skipped,
    },
  };
}
