/** The last commit: the hook trusts what is in it, since the agent may have written all the rest. */
import { dirname, join } from "node:path";
import { git, unlessGitFails } from "../../files/git.js";
import { GitTree } from "../../files/git-tree.js";
import { ACCEPTED_NAME, type Accepted } from "../../project/accepted.js";
import type { Workspace } from "../../project/workspace.js";

/** Undefined outside a repository, and before its first commit. */
export function lastCommit(workspace: Workspace, folder: string): GitTree | undefined {
  const root = workspace.gitRootOf(folder);
  if (root === undefined) return undefined;
  return unlessGitFails(() => GitTree.ofCommit(root, "HEAD", workspace.files));
}

/** Whether it approves a change that is still to be committed. Once its folder has changed, it is an old approval. */
export function isPending({ base, file }: Accepted, root: string, tree: GitTree): boolean {
  if (base === undefined) return false;
  const paths = [
    `:(literal)${dirname(join(root, file))}`,
    `:(exclude,literal)${join(root, ACCEPTED_NAME)}`,
  ];
  const args = ["rev-list", "-1", "--end-of-options", `${base}..HEAD`, "--", ...paths];
  return unlessGitFails(() => git(tree.root, args))?.length === 0;
}
