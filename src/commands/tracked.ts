/** `--tracked`. pre-commit sets unstaged changes aside for a commit, so there these files are what is being committed. */
import { resolve } from "node:path";
import { Disk } from "../node/disk.js";
import { Tracked } from "../node/tracked.js";
import { NothingFound, select, selectTouched, type Selection } from "../project/selection.js";
import { openWorkspace } from "../node/runtime.js";
import type { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import { SkillpinError } from "../text/errors.js";
import { selectSince } from "./base.js";
import type { Io } from "./io.js";
import { baseOf, repositoryRoot } from "./repository.js";

/** Whether the PATHs select anything among these files. */
async function selects(open: () => Workspace, paths: readonly string[]): Promise<boolean> {
  try {
    await select(open(), paths);
    return true;
  } catch (error) {
    if (error instanceof SkillpinError) return false;
    throw error;
  }
}

export async function openTracked(
  paths: readonly string[],
  { config, base, fix = false }: { config?: string; base?: string; fix?: boolean },
  { cwd, err }: Io,
): Promise<[Workspace, Selection]> {
  const disk = new Disk();
  const root = disk.realPath(repositoryRoot(cwd, "--tracked"));
  const kept = config === undefined ? [] : [disk.realPath(resolve(cwd, config))];
  const files = new Tracked(disk, root, { kept, willWrite: fix });
  const workspace = openWorkspace(files, cwd, config);
  const onDisk = (): Workspace => openWorkspace(disk, cwd, config);
  const atHead = (): Workspace => workspace.past(baseOf(cwd, "HEAD", disk).tree);

  // A PATH that holds only drafts, or whose last skill this commit deletes, is not a mistake.
  const given = paths.length > 0 ? paths : ["."];
  const isEmpty = async (path: string): Promise<boolean> =>
    !(await selects(() => workspace, [path])) &&
    ((await selects(onDisk, [path])) || (base === undefined && (await selects(atHead, [path]))));
  const choose = (some: readonly string[]): Promise<Selection> =>
    base === undefined ? select(workspace, some) : selectSince(base, workspace, some);
  try {
    return [workspace, await choose(given)];
  } catch (error) {
    if (!(error instanceof NothingFound)) throw error;
    const rest: string[] = [];
    for (const path of given) {
      if (await isEmpty(path)) err(`Git tracks no skill in ${inert(path)}.\n`);
      else rest.push(path);
    }
    return [workspace, rest.length > 0 ? await choose(rest) : selectTouched(workspace, [])];
  }
}
