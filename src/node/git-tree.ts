import { basename, dirname, join, resolve } from "node:path";
import {
  ancestors,
  byName,
  isInside,
  relativePath,
  type Entry,
  type Files,
  type Kind,
  type Mode,
} from "../files/files.js";
import { Blobs } from "./git-blobs.js";
import {
  commitItems,
  EXECUTABLE,
  LINK,
  stagedItems,
  SUBMODULE,
  withSubmodules,
  type Item,
} from "./git-items.js";
import { git, records } from "./git.js";

const MAX_LINKS = 40;

/** A commit or the index, read through git with no checkout. Paths outside the repository are `outside`'s. */
export class GitTree implements Files {
  readonly #items = new Map<string, Item>();
  readonly #folders = new Map<string, Set<string>>();
  readonly #listings = new Map<string, readonly Entry[]>();
  readonly #absentSubmodules = new Set<string>();
  readonly #blobs: Blobs;

  constructor(
    readonly root: string,
    items: readonly Item[],
    private readonly outside: Files,
  ) {
    this.#folders.set(root, new Set()).set(join(root, ".git"), new Set());
    for (const item of items) {
      if (item.mode === SUBMODULE) {
        this.#folders.set(item.path, new Set());
        this.#absentSubmodules.add(item.path);
      } else this.#items.set(item.path, item);
      // A submodule that has files is a repository of its own, as it is on the disk.
      if (this.#absentSubmodules.delete(item.root))
        this.#folders.set(join(item.root, ".git"), new Set());
      for (let path = item.path; path !== root; path = dirname(path)) {
        const known = this.#folders.get(dirname(path));
        this.#folders.set(dirname(path), (known ?? new Set<string>()).add(basename(path)));
        if (known) break;
      }
    }
    this.#blobs = new Blobs(items);
  }

  static ofCommit(root: string, commit: string, outside: Files): GitTree {
    return new GitTree(root, withSubmodules(commitItems(root, commit), outside), outside);
  }

  static ofIndex(root: string, outside: Files): GitTree {
    return new GitTree(root, withSubmodules(stagedItems(root), outside), outside);
  }

  get disk(): Files {
    return this.outside.disk ?? this.outside;
  }

  /** The first file that was asked for, and whose contents git could not give. */
  get missing(): string | undefined {
    return this.#blobs.missing;
  }

  #blob(item: Item): Buffer {
    const blob = this.#blobs.of(item);
    if (!blob) throw new Error("git does not have its contents");
    return blob;
  }

  #resolve(path: string, budget: { links: number }): string {
    if (this.#folders.has(path)) return path;
    if (!isInside(this.root, path)) return this.outside.realPath(path);
    const real = join(this.#resolve(dirname(path), budget), basename(path));
    const item = this.#items.get(real);
    const target = item?.mode === LINK && budget.links-- > 0 ? this.#blobs.of(item) : undefined;
    return target ? this.#resolve(resolve(dirname(real), target.toString()), budget) : real;
  }

  realPath(path: string): string {
    return this.#resolve(path, { links: MAX_LINKS });
  }

  kind(path: string): Kind | undefined {
    const real = this.realPath(path);
    if (!isInside(this.root, real)) return this.outside.kind(real);
    const item = this.#items.get(real);
    return this.#folders.has(real) ? "folder" : item && item.mode !== LINK ? "file" : undefined;
  }

  list(folder: string): readonly Entry[] {
    const real = this.realPath(folder);
    if (!isInside(this.root, real)) return this.outside.list(real);
    const entry = (name: string): Entry => ({
      name,
      kind: this.kind(join(real, name)) ?? "other",
      link: this.#items.get(join(real, name))?.mode === LINK,
    });
    const entries =
      this.#listings.get(real) ?? [...(this.#folders.get(real) ?? [])].map(entry).sort(byName);
    this.#listings.set(real, entries);
    return entries;
  }

  read(path: string, limit: number): Uint8Array {
    const real = this.realPath(path);
    if (!isInside(this.root, real)) return this.outside.read(real, limit);
    const item = this.#items.get(real);
    if (!item || this.kind(real) !== "file") throw new Error("no such file");
    return this.#blob(item).subarray(0, limit);
  }

  modeOf(path: string): Mode | undefined {
    const item = this.#items.get(this.realPath(path));
    return item && (item.mode === EXECUTABLE ? "executable" : "plain-in-git");
  }

  isIgnored(): boolean {
    return false;
  }

  isInAbsentSubmodule(path: string): boolean {
    const above = ancestors(dirname(this.realPath(path)));
    return [...above].some((folder) => this.#absentSubmodules.has(folder));
  }

  renamedTo(path: string): string | undefined {
    if (!isInside(this.root, path)) return undefined;
    const name = relativePath(this.root, path);
    const last = git(this.root, ["rev-list", "-1", "HEAD", "--", `:(literal)${name}`]);
    if (last.length === 0) return undefined;
    const renames = ["diff-tree", "--stdin", "-r", "-M", "-z", "--name-status", "--diff-filter=R"];
    // Each rename is three records: its score, the old name and the new.
    const fields = records(git(this.root, [...renames, "--no-commit-id"], last.toString()));
    const at = fields.findIndex((field, i) => i % 3 === 1 && field === name);
    return at < 0 ? undefined : join(this.root, fields[at + 1]!);
  }
}
