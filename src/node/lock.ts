/** Lets one process at a time change a file. The lock is an empty folder beside it, which every writer can see. */
import { basename, dirname, join } from "node:path";
import { lockSync } from "proper-lockfile";
import { unload } from "signal-exit";
import { pause } from "./pause.js";

/** A lock is held for one write, so one of this age was left by a process that was killed. */
const STALE_MS = 5000;
const PAUSE_MS = 50;
const TRIES = (2 * STALE_MS) / PAUSE_MS;

// proper-lockfile's listeners would put off Ctrl-C for the rest of the run. signals.ts does so just for a write.
unload();

/** Waits for the lock, and gives the function that releases it. The file's folder must exist. */
export function lock(path: string): () => void {
  const lockfilePath = join(dirname(path), `.${basename(path)}.lock`);
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return lockSync(path, { lockfilePath, realpath: false, stale: STALE_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      pause(PAUSE_MS);
    }
  }
  throw new Error(
    `another skillpin is writing it. If none is running, delete the folder ${basename(lockfilePath)} beside it`,
  );
}
