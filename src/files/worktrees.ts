/** Finds checkouts, and tells a linked worktree from a submodule or a nested clone, by what `.git` points at. */
import { basename, dirname, resolve } from "#path";
import { looseText } from "../text/bytes.js";
import { ancestors, child, type Files } from "./files.js";

/** The folders at or above this one that hold a `.git`, nearest first. */
export const checkoutsAround = (files: Files, folder: string): string[] =>
  [...ancestors(folder)].filter((each) => files.kind(child(each, ".git")));

/** The folder that holds a checkout's own index and HEAD. */
export function gitFolderOf(files: Files, checkout: string): string {
  const dotGit = child(checkout, ".git");
  if (files.kind(dotGit) !== "file") return files.realPath(dotGit);
  const pointer = looseText(files.read(dotGit, 4096)).replace("gitdir:", "").trim();
  return files.realPath(resolve(checkout, pointer));
}

/** The git folder that all the worktrees of a checkout share. A linked one points at `worktrees/NAME` inside it. */
function repositoryOf(files: Files, checkout: string): string {
  const own = gitFolderOf(files, checkout);
  return basename(dirname(own)) === "worktrees" ? files.realPath(dirname(dirname(own))) : own;
}

/** Whether a folder that holds a `.git` is another worktree of the repository around it. */
export function isOtherWorktree(files: Files, folder: string): boolean {
  const [outer] = checkoutsAround(files, dirname(folder));
  return outer !== undefined && repositoryOf(files, folder) === repositoryOf(files, outer);
}
