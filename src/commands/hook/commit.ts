/** The commits that the hook trusts, since the agent may have written all the rest. */
import { dirname, join } from "node:path";
import { git, unlessGitFails } from "../../node/git.js";
import { GitTree } from "../../node/git-tree.js";
import { checkoutsAround } from "../../files/worktrees.js";
import { ACCEPTED_NAME, type Accepted } from "../../project/accepted.js";
import type { Workspace } from "../../project/workspace.js";
import { commitOf } from "../repository.js";
import type { Agent } from "./event.js";
import { recallStart, rememberStart } from "./state.js";

export interface Start {
  readonly commit: string;
  readonly tree: GitTree;
}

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
export function startIn(agent: Agent, workspace: Workspace, root: string): Start | undefined {
  const noted = recallStart(agent, root);
  const commit = (noted && commitOf(root, `${noted}^{commit}`)) ?? commitOf(root, "HEAD");
  if (commit === undefined) return undefined;
  return unlessGitFails(() => ({ commit, tree: GitTree.ofCommit(root, commit, workspace.files) }));
}

/** Whether it approves a change that was still to be committed. Once its folder has changed, it is an old approval. */
export function isPending(
  { base, file }: Accepted,
  root: string,
  { commit, tree }: Start,
): boolean {
  if (base === undefined) return false;
  const paths = [
    `:(literal)${dirname(join(root, file))}`,
    `:(exclude,literal)${join(root, ACCEPTED_NAME)}`,
  ];
  const args = ["rev-list", "-1", "--end-of-options", `${base}..${commit}`, "--", ...paths];
  return unlessGitFails(() => git(tree.root, args))?.length === 0;
}
