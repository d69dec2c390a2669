/**
 * Which repository git is to read. A hook inherits variables that hold only for its own repository, and only in the
 * folder where it started. So the repository is found by its `.git`, and the variables count only where they apply.
 */
import { dirname, join, resolve } from "node:path";
import { FileSystem } from "./file-system.js";
import { isInside } from "../files/files.js";
import { checkoutsAround, gitFolderOf } from "../files/worktrees.js";

const LOCATIONS = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"];

/** Whether the variables name a repository that no `.git` leads to, as for dotfiles, and `folder` is in it. */
function isNamedOnly(files: FileSystem, folder: string, checkouts: readonly string[]): boolean {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  const [nearest] = checkouts;
  if (!GIT_DIR) return false;
  if (nearest === undefined) return true;
  const isExported = (checkout: string): boolean =>
    files.realPath(resolve(checkout, GIT_DIR)) === gitFolderOf(files, checkout);
  if (!GIT_WORK_TREE || checkouts.some(isExported)) return false;
  const root = resolve(GIT_WORK_TREE);
  return isInside(root, folder) && isInside(nearest, root);
}

/** The index that is being committed, if it is this checkout's. `commit -a` and `commit PATH` use a temporary one. */
function indexFor(files: FileSystem, checkout: string): string | undefined {
  const { GIT_INDEX_FILE } = process.env;
  if (!GIT_INDEX_FILE) return undefined;
  // Git takes a relative path from the root, wherever the hook has gone since.
  const index = resolve(checkout, GIT_INDEX_FILE);
  const folder = files.realPath(dirname(index));
  if (folder === gitFolderOf(files, checkout)) return index;
  const isAnothers = files.kind(folder) !== "folder" || files.kind(join(folder, "HEAD")) === "file";
  return !isAnothers && checkoutsAround(files, process.cwd())[0] === checkout ? index : undefined;
}

/** @param checkouts Those around `folder`, nearest first. */
export function environmentFor(folder: string, checkouts: readonly string[]): NodeJS.ProcessEnv {
  const [files, env, nearest] = [new FileSystem(), { ...process.env }, checkouts[0]];
  const keepsNames = isNamedOnly(files, folder, checkouts);
  for (const name of LOCATIONS) {
    const value = env[name];
    env[name] = keepsNames && value ? resolve(value) : undefined;
  }
  if (!keepsNames && nearest !== undefined) env.GIT_INDEX_FILE = indexFor(files, nearest);
  return env;
}
