/** Works out the one file that approves what is left of a change. */
import { createHash } from "node:crypto";
import { approvalText, type Item } from "../../approvals/format.js";
import { itemsOf, type Wanted } from "../../approvals/match.js";
import { approvalPath, approvalPaths, homeOf } from "../../approvals/read.js";
import { acceptedAmong } from "../../engine/acceptance.js";
import { wantedBy } from "../../engine/approved.js";
import { git } from "../../node/git.js";
import type { Workspace } from "../../project/workspace.js";
import { SkillpinError } from "../../text/errors.js";
import { LIMITS } from "../../text/limits.js";
import type { Comparison } from "../base.js";

export interface PlannedApproval {
  readonly path: string;
  readonly text: string;
  readonly items: readonly Item[];
}

/** It differs from branch to branch and from run to run. It is not random, so that `--dry-run` can tell it. */
function idFor({ files }: Workspace, root: string, reason: string, text: string): string {
  const hash = createHash("sha256")
    .update(git(root, ["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"]))
    .update([...approvalPaths(files, root), text].join("\0"))
    .digest("hex");
  const words = reason.toLowerCase().match(/[a-z\d]{1,20}/g) ?? [];
  return [...words.slice(0, 5), hash.slice(0, 12)].join("-");
}

/**
 * Undefined when nothing is left to approve.
 * @param comparisons The nearest base first, since its step may complete a chain from a farther one.
 */
export function planApproval(
  workspace: Workspace,
  comparisons: readonly Pick<Comparison, "findings" | "files">[],
  reason: string,
): PlannedApproval | undefined {
  const root = homeOf(workspace);
  let wanted: Wanted[] = [];
  let planned: PlannedApproval | undefined;
  for (const { findings, files: base } of comparisons) {
    const drafted = planned ? workspace.edited([[planned.path, planned.text]]) : workspace;
    const covered = acceptedAmong(findings, drafted, { base });
    const open = findings.filter((finding) => !covered.has(finding));
    wanted = [...wanted, ...wantedBy(open, workspace, root)];
    if (wanted.length === 0) continue;
    const items = itemsOf(wanted);
    const id = idFor(workspace, root, reason, JSON.stringify([reason, items]));
    const text = approvalText({ id, reason, items });
    if (Buffer.byteLength(text) > LIMITS.fileBytes)
      throw new SkillpinError("The approval would be over 1 MiB. Give a few PATHs at a time.");
    planned = { path: approvalPath(root, id), text, items };
  }
  return planned;
}
