/** What git's index says of files on the disk. It is what others will check out, whatever this system has made of it. */
import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { Mode } from "../files/files.js";
import { checkoutsAround } from "../files/worktrees.js";
import { FileSystem } from "./file-system.js";
import { Blobs } from "./git-blobs.js";
import { EXECUTABLE, indexItems, type Item } from "./git-items.js";
import { git, unlessGitFails } from "./git.js";

const OWNER_MAY_RUN = 0o100;

interface Index {
  readonly items: ReadonlyMap<string, Item>;
  readonly blobs: Blobs;
  /** Whether `git add` takes a file's mode from the disk. */
  readonly takesModes: boolean;
}

function open(root: string): Index {
  const items = unlessGitFails(() => indexItems(root)) ?? [];
  const setting = ["config", "--bool", "core.fileMode"];
  return {
    items: new Map(items.map((item) => [item.path.normalize(), item])),
    blobs: new Blobs([]),
    takesModes: unlessGitFails(() => git(root, setting).toString().trim()) !== "false",
  };
}

/** Every path is a real one. */
export class Indexes {
  readonly #byRoot = new Map<string, Index>();

  #find(path: string): { index: Index; item: Item } | undefined {
    const [root] = checkoutsAround(new FileSystem(), dirname(path));
    if (root === undefined) return undefined;
    const index = this.#byRoot.get(root) ?? open(root);
    this.#byRoot.set(root, index);
    const item = index.items.get(path.normalize());
    return item && { index, item };
  }

  modeOf(path: string): Mode | undefined {
    const tracked = this.#find(path);
    if (tracked?.item.mode === EXECUTABLE) return "executable";
    const stats = process.platform !== "win32" && statSync(path, { throwIfNoEntry: false });
    if (!stats) return tracked && "plain-in-git";
    if (tracked && !tracked.index.takesModes) return "plain-in-git";
    // A `chmod +x` counts before it is added.
    return stats.mode & OWNER_MAY_RUN ? "executable" : "plain";
  }

  bytesOf(path: string): Uint8Array | undefined {
    const tracked = this.#find(path);
    return tracked?.index.blobs.of(tracked.item);
  }
}
