import { basename, dirname } from "node:path";
import { FileSystem } from "./file-system.js";
import {
  ancestors,
  byName,
  child,
  listOrNone,
  type Entry,
  type Files,
  type Kind,
  type Mode,
} from "../files/files.js";
import { SUBMODULE } from "./git-items.js";
import { git, unlessGitFails } from "./git.js";
import { Ignores } from "./ignores.js";
import type { SparseCheckout } from "./sparse.js";

/** The working tree, with what a sparse checkout leaves out. It remembers listings, so make a new one for each run. */
export class Disk implements Files {
  readonly #system = new FileSystem();
  readonly #listings = new Map<string, readonly Entry[]>();
  readonly #ignores: Ignores;

  constructor(ignores?: Ignores) {
    this.#ignores = ignores ?? new Ignores(this.#system);
  }

  #sparseAround(folder: string): SparseCheckout | undefined {
    return this.#ignores.sparse.around(this.#system, folder);
  }

  /** The sparse checkout that may know of a path, which is so only if the disk does not. */
  #sparseFor(path: string): SparseCheckout | undefined {
    const sparse = this.#sparseAround(dirname(path));
    return sparse && this.#system.kind(path) === undefined ? sparse : undefined;
  }

  kind(path: string): Kind | undefined {
    const kind = this.#system.kind(path);
    const sparse = kind ? undefined : this.#sparseAround(dirname(path));
    if (!sparse) return kind;
    const real = this.realPath(path);
    const isLeftOut = sparse.leftOut.has(real);
    return this.#system.kind(real) ?? (isLeftOut ? sparse.index.kind(real) : undefined);
  }

  list(folder: string): readonly Entry[] {
    const listed = this.#system.list(folder);
    const sparse = this.#sparseAround(folder);
    if (!sparse) return listed;
    const real = this.realPath(folder);
    const entries = this.#listings.get(real) ?? this.#listInFull(real, sparse);
    this.#listings.set(real, entries);
    return entries;
  }

  #listInFull(folder: string, { index, leftOut }: SparseCheckout): Entry[] {
    const absent = index.list(folder).filter(({ name }) => leftOut.has(child(folder, name)));
    const named = new Map(
      [...absent, ...this.#system.list(folder)].map((each) => [each.name, each]),
    );
    return [...named.values()]
      .map((entry) => ({ ...entry, kind: this.kind(child(folder, entry.name)) ?? "other" }))
      .sort(byName);
  }

  read(path: string, limit: number): Uint8Array {
    const sparse = this.#sparseFor(path);
    if (!sparse || !this.kind(path)) return this.#system.read(path, limit);
    const real = this.realPath(path);
    return (this.#system.kind(real) ? this.#system : sparse.index).read(real, limit);
  }

  realPath(path: string): string {
    const sparse = this.#sparseFor(path);
    if (!sparse) return this.#system.realPath(path);
    const [folder, name] = [this.realPath(dirname(path)), basename(path)];
    const here = child(folder, name);
    const isLink = listOrNone(this.#system, folder).some((each) => each.link && each.name === name);
    return isLink || sparse.leftOut.has(here) ? sparse.index.realPath(here) : here;
  }

  isIgnored(path: string): boolean {
    return this.#ignores.has(path);
  }

  isLeftOut(path: string): boolean {
    return this.#sparseFor(path) !== undefined && this.kind(path) !== undefined;
  }

  isInAbsentSubmodule(path: string): boolean {
    const nearest = [...ancestors(path)].find((each) => this.kind(each));
    if (nearest === undefined || nearest === path) return false;
    if (this.kind(nearest) !== "folder" || listOrNone(this, nearest).length > 0) return false;
    // Git has no empty folders of its own to leave out.
    if (this.isLeftOut(nearest)) return true;
    const real = this.realPath(nearest);
    const args = ["ls-files", "--stage", "--", `:(literal)${basename(real)}`];
    const listed = unlessGitFails(() => git(dirname(real), args));
    return listed?.toString().startsWith(SUBMODULE) ?? false;
  }

  modeOf(path: string): Mode | undefined {
    return this.#ignores.indexes.modeOf(this.realPath(path));
  }

  trackedBytes(path: string): Uint8Array | undefined {
    return this.#ignores.indexes.bytesOf(this.realPath(path));
  }
}
