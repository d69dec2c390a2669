import { closeSync, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync, type Dirent, type Stats } from "node:fs";
import { join } from "node:path";
import { byName, type Entry, type Files, type Kind } from "./files.js";
import { Ignores } from "./ignores.js";

const kindOf = (entry: Stats | Dirent): Kind => (entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other");

/** The working tree. It remembers listings, so make a new one for each run. */
export class Disk implements Files {
  readonly #listings = new Map<string, readonly Entry[]>();
  readonly #ignores: Ignores;

  constructor(ignores?: Ignores) {
    this.#ignores = ignores ?? new Ignores(this);
  }

  kind(path: string): Kind | undefined {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats && kindOf(stats);
    } catch {
      return undefined;
    }
  }

  list(folder: string): readonly Entry[] {
    let entries = this.#listings.get(folder);
    if (entries) return entries;
    try {
      entries = readdirSync(folder, { withFileTypes: true })
        .map((entry) => {
          const link = entry.isSymbolicLink();
          return { name: entry.name, link, kind: link ? (this.kind(join(folder, entry.name)) ?? "other") : kindOf(entry) };
        })
        .sort(byName);
    } catch (error) {
      if (!["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes((error as NodeJS.ErrnoException).code ?? ""))
        throw error;
      entries = [];
    }
    this.#listings.set(folder, entries);
    return entries;
  }

  read(path: string, limit: number): Buffer {
    // Opening a named pipe would wait for ever.
    if (!statSync(path).isFile()) throw new Error("it is not a regular file");
    const descriptor = openSync(path, "r");
    try {
      const bytes = Buffer.allocUnsafe(Math.min(fstatSync(descriptor).size, limit));
      let length = 0;
      for (let count; length < bytes.length && (count = readSync(descriptor, bytes, length, bytes.length - length, null)) > 0;)
        length += count;
      return bytes.subarray(0, length);
    } finally {
      closeSync(descriptor);
    }
  }

  realPath(path: string): string {
    try {
      return realpathSync.native(path);
    } catch {
      return path;
    }
  }

  isIgnored(path: string): boolean {
    return this.#ignores.has(path);
  }
}
