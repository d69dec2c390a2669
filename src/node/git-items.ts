/** What a commit or the index lists. */
import { join } from "node:path";
import type { Files } from "../files/files.js";
import { git, records, unlessGitFails } from "./git.js";

export const EXECUTABLE = "100755";
export const LINK = "120000";
export const SUBMODULE = "160000";

export interface Item {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
  /** The root of the repository that has its contents. */
  readonly root: string;
}

export interface IndexItem extends Item {
  /** Whether a sparse checkout keeps it off the disk. */
  readonly isLeftOut: boolean;
  /** Whether git overlooks its changes on the disk, as for `--skip-worktree` and `--assume-unchanged`. */
  readonly isOverlooked: boolean;
}

/** Both listings are fields, a tab and the path. */
function rowsOf(root: string, args: readonly string[]): { path: string; fields: string[] }[] {
  return records(git(root, args)).map((record) => {
    const tab = record.indexOf("\t");
    return { path: join(root, record.slice(tab + 1)), fields: record.slice(0, tab).split(" ") };
  });
}

export const commitItems = (root: string, commit: string): Item[] =>
  rowsOf(root, ["ls-tree", "-r", "-z", commit]).map(({ path, fields: [mode = "", , id = ""] }) => ({
    path,
    mode,
    id,
    root,
  }));

export const indexItems = (root: string): IndexItem[] =>
  rowsOf(root, ["ls-files", "-v", "--stage", "-z"]).map(
    ({ path, fields: [tag = "", mode = "", id = ""] }) => ({
      path,
      mode,
      id,
      root,
      isLeftOut: /S/i.test(tag),
      isOverlooked: /[Sa-z]/.test(tag),
    }),
  );

/** What a commit would hold. The index also lists the files of `git add -N`, which it would not. */
export function stagedItems(root: string): Item[] {
  const emptyTree = git(root, ["hash-object", "-t", "tree", "--stdin"], "").toString().trim();
  const options = ["--cached", "--ita-invisible-in-index", "--ignore-submodules=none"];
  const names = records(git(root, ["diff-index", ...options, "--name-only", "-z", emptyTree]));
  const staged = new Set(names.map((name) => join(root, name)));
  return indexItems(root).filter(({ path }) => staged.has(path));
}

/** Adds the files of each submodule that is checked out on `disk`, as they are at the commit that is recorded for it. */
export function withSubmodules(items: readonly Item[], disk: Files): Item[] {
  return items.flatMap((item) => {
    if (item.mode !== SUBMODULE || disk.kind(join(item.path, ".git")) === undefined) return item;
    const inner = unlessGitFails(() => commitItems(item.path, item.id)) ?? [];
    return [item, ...withSubmodules(inner, disk)];
  });
}
