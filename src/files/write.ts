import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { holdSignals } from "./signals.js";

/** What Windows answers while another program, such as a virus scanner, has the file open. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640];

function renamePatiently(from: string, to: string): void {
  for (const pause of PAUSES_MS) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}

function writeNew(path: string, bytes: Buffer, like: Stats | undefined): void {
  const descriptor = openSync(path, "wx");
  try {
    if (like) {
      try {
        fchownSync(descriptor, like.uid, like.gid);
      } catch {
        // Only root may give a file away. The mode matters more.
      }
      fchmodSync(descriptor, like.mode);
    }
    writeFileSync(descriptor, bytes);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A rename would part a file from its hard links, so it is written in place, and put back if that fails. */
function overwrite(path: string, bytes: Buffer): void {
  const before = readFileSync(path);
  try {
    writeFileSync(path, bytes);
  } catch (error) {
    writeFileSync(path, before);
    throw error;
  }
}

/** Writes beside the file and renames, so that it is whole at every moment. Its mode and the links to it stay. */
export function writeAtomically(path: string, bytes: Buffer): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  const target = stats ? realpathSync(path) : path;
  holdSignals();
  mkdirSync(dirname(target), { recursive: true });
  const draft = join(dirname(target), `.${basename(target)}.${process.pid}-${Date.now()}.tmp`);
  try {
    writeNew(draft, bytes, stats);
    if (stats && stats.nlink > 1) overwrite(target, bytes);
    else renamePatiently(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
