import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { lock } from "./lock.js";
import { realPathOf, removeDrafts, writeAtomically } from "./replace.js";
import { holdSignals } from "./signals.js";

const OWNER_MAY_WRITE = 0o200;

/** The mode decides, since neither a rename nor root would be stopped by it. */
export function refuseReadOnly(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && (stats.mode & OWNER_MAY_WRITE) === 0) throw new Error("it is read-only");
}

/** As `writeAtomically`. No other skillpin changes the file between the call of `newBytes` and the write. */
export function writeAlone(path: string, newBytes: () => Buffer): void {
  const target = realPathOf(path);
  refuseReadOnly(target);
  holdSignals();
  mkdirSync(dirname(target), { recursive: true });
  const release = lock(target);
  try {
    removeDrafts(target);
    writeAtomically(target, newBytes());
  } finally {
    release();
  }
}
