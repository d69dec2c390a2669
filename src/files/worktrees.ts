/** Tells a linked worktree from a submodule or a nested clone, by what `.git` points at. */
import { basename, dirname, resolve } from "node:path";
import { ancestors, child, type Files } from "./files.js";

/** The git folder that all the worktrees of a checkout share. A linked one points at `worktrees/NAME` inside it. */
function repositoryOf(files: Files, checkout: string): string {
  const dotGit = child(checkout, ".git");
  if (files.kind(dotGit) !== "file") return files.realPath(dotGit);
  const pointer = files.read(dotGit, 4096).toString().replace("gitdir:", "").trim();
  const own = resolve(checkout, pointer);
  return files.realPath(basename(dirname(own)) === "worktrees" ? dirname(dirname(own)) : own);
}

/** Whether a folder that holds a `.git` is another worktree of the repository around it. */
export function isOtherWorktree(files: Files, folder: string): boolean {
  const outer = [...ancestors(dirname(folder))].find((each) => files.kind(child(each, ".git")));
  return outer !== undefined && repositoryOf(files, folder) === repositoryOf(files, outer);
}
