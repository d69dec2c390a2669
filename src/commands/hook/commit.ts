/** The commits that the hook trusts, since the agent may have written all the rest. */
import { dirname } from "node:path";
import { unlessGitFails } from "../../node/git.js";
import { GitTree } from "../../node/git-tree.js";
import { checkoutsAround } from "../../files/worktrees.js";
import type { Workspace } from "../../project/workspace.js";
import { commitOf } from "../repository.js";
import type { Agent } from "./event.js";
import { recallStart, rememberStart } from "./state.js";

/** Undefined outside a repository, and before its first commit. */
export function lastCommit(workspace: Workspace, folder: string): GitTree | undefined {
  const root = workspace.gitRootOf(folder);
  if (root === undefined) return undefined;
  return unlessGitFails(() => GitTree.ofCommit(root, "HEAD", workspace.files));
}

/** Notes HEAD, if this is the conversation's first edit in the file's repository. */
export function noteStart(agent: Agent, workspace: Workspace, path: string): void {
  const [root] = checkoutsAround(workspace.files, dirname(workspace.files.realPath(path)));
  if (root !== undefined) rememberStart(agent, root, () => commitOf(root, "HEAD"));
}

/** What was HEAD at the first edit. Today's stands in if there was none, or git no longer has it. */
export function startIn(agent: Agent, workspace: Workspace, root: string): GitTree | undefined {
  const noted = recallStart(agent, root);
  const commit = (noted && commitOf(root, `${noted}^{commit}`)) ?? commitOf(root, "HEAD");
  if (commit === undefined) return undefined;
  return unlessGitFails(() => GitTree.ofCommit(root, commit, workspace.files));
}
