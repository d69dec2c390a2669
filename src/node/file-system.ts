import {
  closeSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { byName, child, type Entry, type Files, type Kind } from "../files/files.js";

const SHORT_LISTING = 32;
const CHUNK_BYTES = 64 * 1024;

const kindOf = (entry: Stats | Dirent): Kind =>
  entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";

/** What is on the disk, with no help from git. It remembers listings, so make a new one for each run. */
export class FileSystem implements Files {
  readonly #listings = new Map<string, readonly Entry[]>();
  readonly #entries = new Map<string, Entry>();
  readonly #realPaths = new Map<string, string>();
  /** Reading through this is quicker than asking each file for its size. */
  readonly #chunk = Buffer.allocUnsafe(CHUNK_BYTES);

  /** What a listing already made says of a path: its entry, null for none, or undefined when only the disk can tell. */
  #listed(path: string): Entry | null | undefined {
    const entry = this.#entries.get(path);
    const siblings = entry ? undefined : this.#listings.get(dirname(path));
    if (!siblings || siblings.length > SHORT_LISTING) return entry;
    // Some file systems take a name in another case or Unicode form.
    const name = basename(path).normalize().toLowerCase();
    return name === "" || siblings.some((each) => each.name.normalize().toLowerCase() === name)
      ? undefined
      : null;
  }

  kind(path: string): Kind | undefined {
    const listed = this.#listed(path);
    if (listed === null || (listed && !listed.link)) return listed?.kind;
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
          return {
            name: entry.name,
            link,
            kind: link ? (this.kind(join(folder, entry.name)) ?? "other") : kindOf(entry),
          };
        })
        .sort(byName);
    } catch (error) {
      if (
        !["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(
          (error as NodeJS.ErrnoException).code ?? "",
        )
      )
        throw error;
      entries = [];
    }
    this.#listings.set(folder, entries);
    for (const entry of entries) this.#entries.set(child(folder, entry.name), entry);
    return entries;
  }

  read(path: string, limit: number): Buffer {
    // Opening a named pipe would wait for ever.
    if ((this.kind(path) ?? "file") !== "file") throw new Error("it is not a regular file");
    const descriptor = openSync(path, "r");
    try {
      const chunks: Buffer[] = [];
      for (let left = limit; left > 0;) {
        const count = readSync(descriptor, this.#chunk, 0, Math.min(left, CHUNK_BYTES), null);
        if (count === 0) break;
        chunks.push(Buffer.from(this.#chunk.subarray(0, count)));
        left -= count;
      }
      return chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks);
    } finally {
      closeSync(descriptor);
    }
  }

  realPath(path: string): string {
    let real = this.#realPaths.get(path);
    if (real !== undefined) return real;
    const listed = this.#entries.get(path);
    try {
      real =
        listed && !listed.link
          ? child(this.realPath(dirname(path)), listed.name)
          : realpathSync.native(path);
    } catch {
      return path;
    }
    this.#realPaths.set(path, real);
    return real;
  }

  isIgnored(): boolean {
    return false;
  }
}
