/** GitLab's Code Quality report: https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format */
import type { DetailedResult } from "../engine/finding.js";
import { explanation } from "./explain.js";
import { identitiesInRepository } from "./identities.js";
import { toJson } from "./json.js";

/** @param pathOf From a finding's path to the repository's. */
export function formatGitlab(
  { findings }: DetailedResult,
  pathOf: (path: string) => string,
): string {
  const identities = identitiesInRepository(findings, pathOf);
  return toJson(
    findings.map((finding, index) => ({
      description: explanation(finding),
      check_name: finding.rule,
      // GitLab shows findings that share one as a single entry, and tells new from old by it.
      fingerprint: identities[index],
      severity: finding.severity === "error" ? "major" : "minor",
      location: { path: pathOf(finding.path), lines: { begin: finding.line } },
    })),
  );
}
