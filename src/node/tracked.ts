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
  type Mode,
} from "../files/files.js";
import { Blobs } from "./git-blobs.js";
import { indexItems, LINK, SUBMODULE, type Item } from "./git-items.js";
import { git, unlessGitFails } from "./git.js";

interface Options {
  /** Files to show though they are not tracked. */
  readonly kept: readonly string[];
  /** What will be written back must come from the disk, or the changes that git overlooks would be lost. */
  readonly willWrite: boolean;
}

function ignoresCase(root: string): boolean {
  const value = unlessGitFails(() => git(root, ["config", "--bool", "core.ignorecase"]));
  return value?.toString().trim() === "true";
}

/** The working tree without the files that git's index does not list. A submodule is taken as it is on the disk. */
export class Tracked implements Files {
  readonly #paths: ReadonlySet<string>;
  readonly #submodules: ReadonlySet<string>;
  readonly #ignoresCase: boolean;
  /** pre-commit cannot set their changes aside, so they are read from the index. */
  readonly #overlooked: ReadonlyMap<string, Item>;
  readonly #blobs: Blobs;
  readonly #listings = new Map<string, readonly Entry[]>();

  constructor(
    readonly disk: Disk,
    private readonly root: string,
    { kept, willWrite }: Options,
  ) {
    const items = indexItems(root);
    const paths = [join(root, ".git"), ...kept, ...items.map(({ path }) => path)];
    this.#ignoresCase = ignoresCase(root);
    this.#paths = withFolders(paths.map((path) => this.#keyOf(path)));
    this.#submodules = new Set(
      items.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path),
    );
    const overlooked = items.filter(
      ({ isOverlooked, mode }) => isOverlooked && mode !== LINK && !willWrite,
    );
    this.#overlooked = new Map(overlooked.map((item) => [item.path, item]));
    this.#blobs = new Blobs(overlooked);
  }

  /** macOS and Windows may list a name in another Unicode form or letter case than git does. */
  #keyOf(path: string): string {
    return (this.#ignoresCase ? path.toLowerCase() : path).normalize();
  }

  #isListed(real: string): boolean {
    return (
      this.#paths.has(this.#keyOf(real)) ||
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

  read(path: string, limit: number): Uint8Array {
    if (this.disk.kind(path) && !this.#isShown(path)) throw new Error("git does not track it");
    const item = this.#overlooked.get(this.disk.realPath(path));
    const staged = item && this.#blobs.of(item);
    return staged?.subarray(0, limit) ?? this.disk.read(path, limit);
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

  modeOf(path: string): Mode | undefined {
    return this.disk.modeOf(path);
  }

  trackedBytes(path: string): Uint8Array | undefined {
    return this.disk.trackedBytes(path);
  }
}
