import { existsSync, watch, type FSWatcher } from "node:fs";
import { ancestors } from "../files/files.js";

const MOST_FOLDERS = 2000;

/** A folder that is not there cannot be watched, but the nearest one above it sees it come. */
const nearestOf = (folder: string): string =>
  [...ancestors(folder)].find((each) => existsSync(each)) ?? folder;

/** Watches folders itself, since not every editor will do it for a server. */
export class Watcher {
  readonly #watchers = new Map<string, FSWatcher>();

  constructor(private readonly onChange: () => void) {}

  watchOnly(wanted: ReadonlySet<string>): void {
    const folders = new Set([...wanted].map(nearestOf));
    for (const folder of this.#watchers.keys()) if (!folders.has(folder)) this.#drop(folder);
    for (const folder of folders) {
      if (this.#watchers.has(folder) || this.#watchers.size >= MOST_FOLDERS) continue;
      try {
        // A folder that git replaces leaves its watcher deaf, so each is made anew after a rename.
        const watcher = watch(folder, { persistent: false }, (event) => {
          if (event === "rename") this.#drop(folder);
          this.onChange();
        });
        this.#watchers.set(
          folder,
          watcher.on("error", () => this.#drop(folder)),
        );
      } catch {
        // The folder is gone, or the system has no watches left. Saves and the editor's own events still relint.
      }
    }
  }

  #drop(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}
