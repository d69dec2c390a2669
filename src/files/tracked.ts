import { basename, dirname, join } from "node:path";
import type { Disk } from "./disk.js";
import {
  ancestors,
  child,
  isInside,
  withFolders,
  type Entry,
  type Files,
  type Kind,
} from "./files.js";
import { indexItems, SUBMODULE } from "./git-items.js";

/** The working tree without the files that git's index does not list. A submodule is taken as it is on the disk. */
export class Tracked implements Files {
  readonly #paths: ReadonlySet<string>;
  readonly #submodules: ReadonlySet<string>;
  readonly #listings = new Map<string, readonly Entry[]>();

  /** @param kept Files to show though they are not tracked. */
  constructor(
    private readonly disk: Disk,
    private readonly root: string,
    kept: readonly string[],
  ) {
    const items = indexItems(root);
    const paths = [join(root, ".git"), ...kept, ...items.map(({ path }) => path)];
    // macOS may list a name in another Unicode form than git does.
    this.#paths = withFolders(paths.map((path) => path.normalize()));
    this.#submodules = new Set(
      items.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path),
    );
  }

  #isListed(real: string): boolean {
    return (
      this.#paths.has(real.normalize()) ||
      !isInside(this.root, real) ||
      [...ancestors(real)].some((each) => this.#submodules.has(each))
    );
  }

  /** Both the path and, if it is a link, what it leads to. */
  #isShown(path: string): boolean {
    const own = child(this.disk.realPath(dirname(path)), basename(path));
    return this.#isListed(own) && this.#isListed(this.disk.realPath(path));
  }

  kind(path: string): Kind | undefined {
    const kind = this.disk.kind(path);
    return kind && this.#isShown(path) ? kind : undefined;
  }

  list(folder: string): readonly Entry[] {
    const real = this.disk.realPath(folder);
    const entries =
      this.#listings.get(folder) ??
      (this.kind(folder) ? this.disk.list(folder) : [])
        .filter(({ name }) => this.#isListed(child(real, name)))
        .map((entry) => ({ ...entry, kind: this.kind(child(folder, entry.name)) ?? "other" }));
    this.#listings.set(folder, entries);
    return entries;
  }

  read(path: string, limit: number): Buffer {
    if (this.disk.kind(path) && !this.#isShown(path)) throw new Error("git does not track it");
    return this.disk.read(path, limit);
  }

  realPath(path: string): string {
    return this.disk.realPath(path);
  }

  /** What a build makes is hidden too, so it must be known as ignored however deep it lies. */
  isIgnored(path: string): boolean {
    return [...ancestors(path)].some(
      (each) => isInside(this.root, dirname(each)) && this.disk.isIgnored(each),
    );
  }

  isLeftOut(path: string): boolean {
    return this.disk.isLeftOut(path);
  }

  isInAbsentSubmodule(path: string): boolean {
    return this.disk.isInAbsentSubmodule(path);
  }
}
