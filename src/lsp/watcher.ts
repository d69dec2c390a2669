import { watch, type FSWatcher } from "node:fs";

const MOST_FOLDERS = 2000;

/** Watches folders itself, since not every editor will do it for a server. */
export class Watcher {
  readonly #watchers = new Map<string, FSWatcher>();

  constructor(private readonly onChange: () => void) {}

  watchOnly(folders: ReadonlySet<string>): void {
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
