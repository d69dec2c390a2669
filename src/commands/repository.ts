/** What the commands ask of git, with each failure put in the user's terms. */
import { join, resolve } from "node:path";
import { Disk } from "../node/disk.js";
import type { Files } from "../files/files.js";
import { git, GitError, records, unlessGitFails } from "../node/git.js";
import { GitTree } from "../node/git-tree.js";
import type { Workspace } from "../project/workspace.js";
import { SkillpinError } from "../text/errors.js";

function explaining<T>(read: () => T, explain: (cause: string) => string): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof GitError ? new SkillpinError(explain(error.message)) : error;
  }
}

export const ask = (
  cwd: string,
  args: readonly string[],
  explain: (cause: string) => string,
): string => explaining(() => git(cwd, args).toString().trimEnd(), explain);

export function repositoryRoot(cwd: string, flag: string): string {
  const explain = (cause: string): string => `${flag} needs a git repository: ${cause}`;
  const root = resolve(cwd, ask(cwd, ["rev-parse", "--show-cdup"], explain));
  const disk = new Disk();
  if (disk.kind(join(root, ".git"))) return root;
  // With no `.git` to mark the root, git takes GIT_WORK_TREE or the working folder on trust.
  const tracked = records(git(root, ["ls-files", "-z"]));
  if (tracked.length === 0 || tracked.some((path) => disk.kind(join(root, path)))) return root;
  throw new SkillpinError(
    `${flag} found none of the repository's files in ${root}. Set GIT_WORK_TREE to the full path of its root.`,
  );
}

export const commitOf = (root: string, ref: string): string | undefined =>
  unlessGitFails(() => git(root, ["rev-parse", "--verify", "--quiet", ref]).toString().trim());

export const hasCommits = (cwd: string): boolean => commitOf(cwd, "HEAD") !== undefined;

/** The files at HEAD of the repository around `folder`. Undefined outside one, and before its first commit. */
export function lastCommit(workspace: Workspace, folder: string): GitTree | undefined {
  const root = workspace.gitRootOf(folder);
  if (root === undefined) return undefined;
  return unlessGitFails(() => GitTree.ofCommit(root, "HEAD", workspace.files));
}

/** A file of the base that could not be read has lost nothing, as far as a comparison can tell. */
export function assertComplete({ missing }: GitTree, now: Workspace): void {
  if (missing !== undefined)
    throw new SkillpinError(
      `Git could not read ${now.show(missing)} as it was in the base. If this is a partial clone, its remote must be reachable.`,
    );
}

/**
 * The files as they were where HEAD branched from `ref`.
 * @param asker The flag or command that an error names.
 */
export function baseOf(
  cwd: string,
  ref: string,
  outside: Files,
  asker = "--base",
): { tree: GitTree; commit: string } {
  const root = repositoryRoot(cwd, asker);
  ask(
    root,
    ["rev-parse", "--verify", "--quiet", "HEAD"],
    () => `${asker} needs a commit to compare with, and this branch has none yet. Commit first.`,
  );
  const advice = (otherwise: string): string =>
    ask(root, ["rev-parse", "--is-shallow-repository"], String) === "true"
      ? `This clone is shallow. Run \`git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'\`, or give actions/checkout \`fetch-depth: 0\`.`
      : otherwise;
  const commit = ask(
    root,
    ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`],
    () => `--base ${ref} names no commit. ${advice("Check the name, or fetch it first.")}`,
  );
  // During a merge the files already hold the other side's changes, which are not this branch's doing.
  const merging = commitOf(root, "MERGE_HEAD");
  const base = ask(
    root,
    ["merge-base", commit, "HEAD", ...(merging === undefined ? [] : [merging])],
    () =>
      `--base ${ref} has no commit in common with HEAD. ${advice("Give a branch that this one started from.")}`,
  );
  const tree = explaining(
    () => GitTree.ofCommit(root, base, outside),
    (cause) => `${asker} could not list the files of ${ref}: ${cause}`,
  );
  return { tree, commit: base };
}
