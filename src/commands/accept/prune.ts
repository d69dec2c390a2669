/** An approval has done its work once the default branch has it. */
import { rmSync } from "node:fs";
import { approvalPaths, homeOf } from "../../approvals/read.js";
import { causeOf, type Files } from "../../files/files.js";
import { GitTree } from "../../node/git-tree.js";
import type { Workspace } from "../../project/workspace.js";
import { inert } from "../../report/terminal.js";
import { SkillpinError } from "../../text/errors.js";
import type { Io } from "../io.js";
import { commitOf } from "../repository.js";

/** The remote's come first: the check of a push still needs the approvals that only the local branch has. */
const DEFAULT_BRANCHES = [
  "remotes/origin/HEAD",
  "remotes/origin/main",
  "remotes/origin/master",
  "heads/main",
  "heads/master",
];

export function defaultBranchOf(workspace: Workspace): Files | undefined {
  const root = homeOf(workspace);
  for (const name of DEFAULT_BRANCHES) {
    const commit = commitOf(root, `refs/${name}`);
    if (commit !== undefined) return GitTree.ofCommit(root, commit, workspace.files);
  }
  return undefined;
}

/** Deletes the approvals that the default branch has, says so, and gives their number. */
export function pruneApprovals(workspace: Workspace, io: Io): number {
  const paths = approvalPaths(workspace.files, homeOf(workspace));
  if (paths.length === 0) return 0;
  const branch = defaultBranchOf(workspace);
  if (!branch)
    io.err(
      "The approvals are kept: there is no origin/HEAD, main or master. `git remote set-head origin --auto` names the default branch.\n",
    );
  const merged = paths.filter((path) => branch?.kind(path));
  for (const path of merged) {
    const shown = inert(workspace.show(path));
    try {
      rmSync(path, { force: true });
    } catch (error) {
      throw new SkillpinError(`${shown} could not be deleted: ${causeOf(error)}.`);
    }
    io.out(`Deleted ${shown}, which has reached the default branch.\n`);
  }
  return merged.length;
}
