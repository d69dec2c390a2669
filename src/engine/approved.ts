/** The findings about a change that its approvals cover. */
import { join } from "#path";
import type { Item } from "../approvals/format.js";
import { reasonsFor, type Wanted } from "../approvals/match.js";
import { approvalsSince, homeOf } from "../approvals/read.js";
import { relativePath, type Files } from "../files/files.js";
import type { Workspace } from "../project/workspace.js";
import type { DetailedFinding, NewlyAccepted } from "./finding.js";
import { readable } from "./fingerprint.js";

/** What an approval would have to say, for each of the findings that one can cover. */
export function wantedBy(
  findings: readonly DetailedFinding[],
  { files }: Workspace,
  root: string,
): (Wanted & { finding: DetailedFinding })[] {
  const nameOf = (path: string): string =>
    relativePath(files.realPath(root), files.realPath(path)).normalize();
  return findings.flatMap((finding) => {
    const { canAccept, changedFiles, approval, fingerprint } = finding.details;
    if (!canAccept || !changedFiles) return [];
    const step = approval ?? { was: fingerprint.text, now: "" };
    return { ...step, rule: finding.rule, files: changedFiles.map(nameOf), finding };
  });
}

function listed(path: string, { rule, was, now }: Item, reason: string): NewlyAccepted {
  const text = readable([was, now].filter(Boolean).join(" → "));
  return { path, rule, text, reason: readable(reason), was, now };
}

/** Throws a ConfigError for a malformed approval that the base lacks. */
export function approvedAmong(
  findings: readonly DetailedFinding[],
  workspace: Workspace,
  base: Files,
  root = homeOf(workspace),
): Map<DetailedFinding, NewlyAccepted> {
  const approvals = approvalsSince(workspace, base, root);
  const covered = reasonsFor(wantedBy(findings, workspace, root), approvals);
  return new Map(
    Array.from(covered, ([change, reasons]) => {
      const path = workspace.show(join(root, change.files[0] ?? ""));
      return [change.finding, listed(path, change, reasons.join(" "))];
    }),
  );
}

/** All that the change approves, one for each file, whether or not a finding needs it. The paths are absolute. */
export const approvedSince = (workspace: Workspace, base: Files): NewlyAccepted[] =>
  approvalsSince(workspace, base).flatMap(({ reason, items }) =>
    items.flatMap((item) =>
      item.files.map((file) => listed(join(homeOf(workspace), file), item, reason)),
    ),
  );
