/** What the commands ask of git, with each failure put in the user's terms. */
import { join, resolve } from "node:path";
import { Disk } from "../files/disk.js";
import { isInside, type Files } from "../files/files.js";
import { git, GitError } from "../files/git.js";
import { GitTree } from "../files/git-tree.js";
import { isSkipped } from "../files/walk.js";
import { expand } from "../project/globs.js";
import { namedPath, selectTouched, type Selection } from "../project/selection.js";
import { Workspace } from "../project/workspace.js";
import { SkillpinError } from "../text/errors.js";

function ask(cwd: string, args: readonly string[], explain: (cause: string) => string): string {
  try {
    return git(cwd, args).toString().trimEnd();
  } catch (error) {
    throw error instanceof GitError ? new SkillpinError(explain(error.message)) : error;
  }
}

const repositoryRoot = (cwd: string, flag: string): string =>
  resolve(
    cwd,
    ask(cwd, ["rev-parse", "--show-cdup"], (cause) => `${flag} needs a git repository: ${cause}`),
  );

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
  const base = ask(
    root,
    ["merge-base", commit, "HEAD"],
    () =>
      `--base ${ref} has no commit in common with HEAD. ${advice("Give a branch that this one started from.")}`,
  );
  return { tree: GitTree.ofCommit(root, base, outside), commit: base };
}

/** The index, and the skills that the staged change touches. PATHs narrow that to the skills that they select. */
export async function openStaged(
  cwd: string,
  paths: readonly string[],
  config: string | undefined,
): Promise<[Workspace, Selection]> {
  const root = repositoryRoot(cwd, "--staged");
  const listed = ask(
    root,
    ["diff", "--cached", "--name-only", "--no-renames", "--no-ext-diff", "-z"],
    (cause) => `--staged could not list the staged files: ${cause}`,
  );
  const workspace = new Workspace(GitTree.ofIndex(root, new Disk()), cwd, config);
  const touched = listed
    .split("\0")
    .filter((path) => path !== "" && !path.split("/").some(isSkipped))
    .map((path) => join(root, path));
  const named = paths.map((path) => namedPath(cwd, path));
  let selection = selectTouched(workspace, touched, { named });
  const sharing = [...selection.wholeProjects].filter((project) =>
    project.sharedBlocks.some((name) => touched.includes(project.sharedSourcePath(name))),
  );
  if (sharing.length > 0)
    selection = selectTouched(
      workspace,
      [...touched, ...sharing.flatMap((project) => project.configPath ?? [])],
      { named },
    );
  if (paths.length === 0) return [workspace, selection];

  const isStaged = (path: string): boolean => touched.some((each) => isInside(path, each));
  const given = await Promise.all(
    paths.map(async (path) =>
      isStaged(resolve(cwd, path)) ? [resolve(cwd, path)] : expand(workspace, path),
    ),
  );
  const missing = paths.find((_, i) =>
    given[i]?.every((path) => !isStaged(path) && new Disk().kind(path) === undefined),
  );
  if (missing !== undefined) throw new SkillpinError(`${missing} does not exist.`);
  const asked = selectTouched(workspace, given.flat(), { named });
  const wanted = new Set(asked.skills.map(({ folder }) => workspace.files.realPath(folder)));
  const skills = selection.skills.filter(({ folder }) =>
    wanted.has(workspace.files.realPath(folder)),
  );
  return [
    workspace,
    {
      ...selection,
      skills,
      documents: selection.documents.filter((ref) => asked.documents.includes(ref)),
      unmatched: selection.unmatched.filter((item) => asked.unmatched.includes(item)),
      orphans: selection.orphans.filter((path) => asked.orphans.includes(path)),
      dangling: selection.dangling.filter((path) => asked.dangling.includes(path)),
      skipped: selection.skipped.filter((path) => asked.skipped.includes(path)),
    },
  ];
}
