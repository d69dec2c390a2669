/** `--staged`: git's index, and what the staged change touches in it. */
import { basename, dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import { Disk } from "../node/disk.js";
import { ancestors, isInside } from "../files/files.js";
import { GitTree } from "../node/git-tree.js";
import { isSkipped } from "../files/walk.js";
import { checkoutsAround } from "../files/worktrees.js";
import { skillAround } from "../project/discovery.js";
import { expand } from "../project/globs.js";
import { namedPath, selectTouched, type Selection } from "../project/selection.js";
import { openWorkspace } from "../node/runtime.js";
import { CONFIG_NAMES, type Workspace } from "../project/workspace.js";
import { SkillpinError } from "../text/errors.js";
import { ask, repositoryRoot } from "./repository.js";

/** The files that the staged change adds, edits or deletes. */
function stagedPaths(root: string): string[] {
  const names = (...options: string[]): string[] =>
    ask(
      root,
      ["diff", "--cached", "--name-only", "--no-renames", "--no-ext-diff", "-z", ...options],
      (cause) => `--staged could not list the staged files: ${cause}`,
    )
      .split("\0")
      .filter((path) => path !== "");
  const [conflict] = names("--diff-filter=U");
  if (conflict !== undefined)
    throw new SkillpinError(`--staged cannot read ${conflict}: resolve its conflict, and add it.`);
  return names("--ignore-submodules=none")
    .filter((path) => !path.split("/").some(isSkipped))
    .map((path) => join(root, path));
}

/** A changed submodule is a folder. The search for its skill would stop at its own root, and miss one around it. */
function withSkillAround(workspace: Workspace, path: string): string[] {
  const isFolder = workspace.files.kind(path) === "folder";
  const skill = isFolder ? skillAround(workspace, dirname(path)) : undefined;
  return skill ? [path, join(skill.folder, skill.main)] : [path];
}

/** This index says nothing of another repository's files, so they would always pass. */
function assertInRepository(index: GitTree, cwd: string, written: string): void {
  const disk = new Disk();
  const path = disk.realPath(namedPath(cwd, written));
  const [checkout] = checkoutsAround(disk, path);
  const root = disk.realPath(index.root);
  if (disk.kind(path) === undefined || isInside(path, root)) return;
  const isNested = checkout !== undefined && !isInside(checkout, root) && !index.kind(checkout);
  if (isNested || !isInside(root, path))
    throw new SkillpinError(`${written} is outside this repository. Run --staged in its own.`);
}

/** The index, and the skills that the staged change touches. PATHs narrow that to the skills that they select. */
export async function openStaged(
  cwd: string,
  paths: readonly string[],
  config: string | undefined,
): Promise<[Workspace, Selection]> {
  const root = repositoryRoot(cwd, "--staged");
  const staged = stagedPaths(root);
  const index = GitTree.ofIndex(root, new Disk());
  for (const path of paths) assertInRepository(index, cwd, path);
  const workspace = openWorkspace(index, cwd, config);
  const touched = staged.flatMap((path) => withSkillAround(workspace, path));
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
  const expanded = new Set(given.flat().flatMap((path) => [path, index.realPath(path)]));
  // A glob is not expanded to what the change deleted, so it is matched too.
  const matches = picomatch(named, { dot: true });
  const isGiven = (path: string): boolean =>
    CONFIG_NAMES.includes(basename(path)) ||
    [...ancestors(path)].some((each) => expanded.has(each) || matches(each));
  return [
    workspace,
    {
      ...selection,
      asked: selection.asked.filter(isGiven),
      skills,
      documents: selection.documents.filter((ref) => asked.documents.includes(ref)),
      unmatched: selection.unmatched.filter((item) => asked.unmatched.includes(item)),
      orphans: selection.orphans.filter((path) => asked.orphans.includes(path)),
      dangling: selection.dangling.filter((path) => asked.dangling.includes(path)),
      flat: selection.flat.filter((path) => asked.flat.includes(path)),
      manifests: selection.manifests.filter((each) => asked.manifests.includes(each)),
      skipped: selection.skipped.filter((path) => asked.skipped.includes(path)),
    },
  ];
}
