import { join } from "#path";
import type { DetailedFinding } from "../engine/finding.js";
import { identitiesOf } from "../engine/fingerprint.js";

/** A repository can hold several projects, whose files have the same names from their own roots. */
export function identitiesInRepository(
  findings: readonly DetailedFinding[],
  pathOf: (path: string) => string,
): string[] {
  return identitiesOf(
    findings.map((finding) => {
      const { fingerprint } = finding.details;
      const file = pathOf(join(fingerprint.root, fingerprint.file));
      return { ...finding, details: { ...finding.details, fingerprint: { ...fingerprint, file } } };
    }),
  );
}
