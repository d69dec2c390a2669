import { basename, dirname, join } from "#path";
import { utf8Of } from "../text/bytes.js";
import { ancestors, byName, type Entry, type Files, type Kind, type Mode } from "./files.js";

export const NO_FILES: Files = {
  kind: () => undefined,
  list: () => [],
  read() {
    throw new Error("no such file");
  },
  realPath: (path) => path,
  isIgnored: () => false,
};

/** Files held in memory, such as unsaved buffers, laid over others. They need not exist underneath. */
export class Overlay implements Files {
  readonly #contents = new Map<string, Uint8Array>();
  readonly #added = new Map<string, Map<string, Entry>>();

  constructor(
    private readonly under: Files,
    contents: Iterable<readonly [path: string, content: string | Uint8Array]>,
  ) {
    for (const [path, content] of contents) {
      this.#contents.set(
        this.realPath(path),
        typeof content === "string" ? utf8Of(content) : content,
      );
      for (const each of ancestors(path)) {
        if (under.kind(each) !== undefined || dirname(each) === each) break;
        const siblings = this.#added.get(dirname(each)) ?? new Map<string, Entry>();
        siblings.set(basename(each), {
          name: basename(each),
          kind: each === path ? "file" : "folder",
          link: false,
        });
        this.#added.set(dirname(each), siblings);
      }
    }
  }

  get disk(): Files | undefined {
    return this.under.disk;
  }

  kind(path: string): Kind | undefined {
    return this.#added.get(dirname(path))?.get(basename(path))?.kind ?? this.under.kind(path);
  }

  list(folder: string): readonly Entry[] {
    const added = this.#added.get(folder);
    return added
      ? [
          ...this.under.list(folder).filter((entry) => !added.has(entry.name)),
          ...added.values(),
        ].sort(byName)
      : this.under.list(folder);
  }

  read(path: string, limit: number): Uint8Array {
    return (
      this.#contents.get(this.realPath(path))?.subarray(0, limit) ?? this.under.read(path, limit)
    );
  }

  realPath(path: string): string {
    const isNew = this.under.kind(path) === undefined && dirname(path) !== path;
    return isNew ? join(this.realPath(dirname(path)), basename(path)) : this.under.realPath(path);
  }

  isIgnored(path: string): boolean {
    return this.under.isIgnored(path);
  }

  isLeftOut(path: string): boolean {
    return this.under.isLeftOut?.(path) ?? false;
  }

  isInAbsentSubmodule(path: string): boolean {
    return this.under.isInAbsentSubmodule?.(path) ?? false;
  }

  modeOf(path: string): Mode | undefined {
    return this.under.modeOf?.(path);
  }

  trackedBytes(path: string): Uint8Array | undefined {
    return this.under.trackedBytes?.(path);
  }
}
