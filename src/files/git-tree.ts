import { basename, dirname, join, resolve } from "node:path";
import { byName, isInside, type Entry, type Files, type Kind } from "./files.js";
import { git, records } from "./git.js";

interface Item {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
}

const LINK = "120000";
const SUBMODULE = "160000";
const MAX_LINKS = 40;

/** A commit or the index, read through git with no checkout. Paths outside the repository are `outside`'s. */
export class GitTree implements Files {
  readonly #items = new Map<string, Item>();
  readonly #folders = new Map<string, Set<string>>();
  readonly #listings = new Map<string, readonly Entry[]>();
  readonly #blobs = new Map<string, Buffer>();
  readonly #texts: Item[];
  #batch = 16;

  private constructor(
    readonly root: string,
    items: readonly Item[],
    private readonly outside: Files,
  ) {
    this.#folders.set(root, new Set()).set(join(root, ".git"), new Set());
    for (const item of items) {
      if (item.mode === SUBMODULE) this.#folders.set(item.path, new Set());
      else this.#items.set(item.path, item);
      for (let path = item.path; path !== root; path = dirname(path)) {
        const known = this.#folders.get(dirname(path));
        this.#folders.set(dirname(path), (known ?? new Set<string>()).add(basename(path)));
        if (known) break;
      }
    }
    this.#texts = items.filter(
      ({ path, mode }) => mode === LINK || (mode !== SUBMODULE && /\.(?:md|ya?ml)$/i.test(path)),
    );
  }

  static ofCommit(root: string, commit: string, outside: Files): GitTree {
    return new GitTree(root, itemsOf(root, ["ls-tree", "-r", "-z", commit], 2), outside);
  }

  static ofIndex(root: string, outside: Files): GitTree {
    return new GitTree(root, itemsOf(root, ["ls-files", "--stage", "-z"], 1), outside);
  }

  #blob(item: Item): Buffer {
    if (!this.#blobs.has(item.id)) this.#fetchFrom(item);
    const blob = this.#blobs.get(item.id);
    if (!blob) throw new Error("git does not have its contents");
    return blob;
  }

  /** Starting git costs more than reading a file, so the text files that follow this one come too, more each time. */
  #fetchFrom(item: Item): void {
    const from = Math.max(0, this.#texts.indexOf(item));
    const ids = [
      ...new Set([item, ...this.#texts.slice(from, from + this.#batch)].map(({ id }) => id)),
    ].filter((id) => !this.#blobs.has(id));
    this.#batch = Math.min(this.#batch * 2, 1024);
    const output = git(this.root, ["cat-file", "--batch"], `${ids.join("\n")}\n`);
    for (let at = 0; at < output.length;) {
      const start = output.indexOf("\n", at) + 1;
      const [id = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
      at = type === "missing" ? start : start + Number(size) + 1;
      if (type !== "missing") this.#blobs.set(id, output.subarray(start, at - 1));
    }
  }

  #resolve(path: string, budget: { links: number }): string {
    if (this.#folders.has(path)) return path;
    if (!isInside(this.root, path)) return this.outside.realPath(path);
    const real = join(this.#resolve(dirname(path), budget), basename(path));
    const item = this.#items.get(real);
    return item?.mode === LINK && budget.links-- > 0
      ? this.#resolve(resolve(dirname(real), this.#blob(item).toString()), budget)
      : real;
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

  read(path: string, limit: number): Buffer {
    const real = this.realPath(path);
    if (!isInside(this.root, real)) return this.outside.read(real, limit);
    const item = this.#items.get(real);
    if (!item || this.kind(real) !== "file") throw new Error("no such file");
    return this.#blob(item).subarray(0, limit);
  }

  isIgnored(): boolean {
    return false;
  }
}

/** Both listings are fields, a tab and the path, with the mode first. */
function itemsOf(root: string, args: readonly string[], idField: number): Item[] {
  return records(git(root, args)).map((record) => {
    const tab = record.indexOf("\t");
    const fields = record.slice(0, tab).split(" ");
    return {
      path: join(root, record.slice(tab + 1)),
      mode: fields[0] ?? "",
      id: fields[idField] ?? "",
    };
  });
}
