/** The files that a sparse checkout keeps off the disk. They are not deleted, so they are read from the index. */
import { dirname, join } from "node:path";
import { FileSystem } from "./file-system.js";
import { child, withFolders, type Files } from "../files/files.js";
import { indexItems } from "./git-items.js";
import { GitTree } from "./git-tree.js";
import { unlessGitFails } from "./git.js";
import { gitFolderOf } from "../files/worktrees.js";

export interface SparseCheckout {
  readonly index: GitTree;
  /** The files that are left out, and the folders above them. */
  readonly leftOut: ReadonlySet<string>;
}

function open(root: string): SparseCheckout | undefined {
  const files = new FileSystem();
  // Looking for the patterns first spares every other checkout a run of git.
  if (!files.kind(join(gitFolderOf(files, root), "info", "sparse-checkout"))) return undefined;
  const items = unlessGitFails(() => indexItems(root)) ?? [];
  const paths = items.filter(({ isLeftOut }) => isLeftOut).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  return { index: new GitTree(root, items, files), leftOut: withFolders(paths) };
}

export class SparseCheckouts {
  readonly #byFolder = new Map<string, SparseCheckout | undefined>();

  /** Undefined unless the folder is in a sparse checkout. */
  around(files: Files, folder: string): SparseCheckout | undefined {
    if (!this.#byFolder.has(folder)) this.#byFolder.set(folder, this.#find(files, folder));
    return this.#byFolder.get(folder);
  }

  #find(files: Files, folder: string): SparseCheckout | undefined {
    if (files.kind(child(folder, ".git"))) return open(files.realPath(folder));
    return dirname(folder) === folder ? undefined : this.around(files, dirname(folder));
  }
}
