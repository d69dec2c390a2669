import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { pause } from "./pause.js";
import { holdSignals } from "./signals.js";

/** What Windows answers while another program, such as a virus scanner, has the file open. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640];

function renamePatiently(from: string, to: string): void {
  for (const milliseconds of PAUSES_MS) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      pause(milliseconds);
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

export const realPathOf = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

const DRAFT = /^\.(.+)\.\d+-\d+\.tmp$/s;

const draftFor = (path: string): string =>
  join(dirname(path), `.${basename(path)}.${process.pid}-${Date.now()}.tmp`);

/** Under the lock, any draft of the file is that of a writer that was killed. */
export function removeDrafts(path: string): void {
  for (const name of readdirSync(dirname(path)))
    if (DRAFT.exec(name)?.[1] === basename(path))
      rmSync(join(dirname(path), name), { force: true });
}

/** Writes beside the file and renames, so that it is whole at every moment. Its mode and symbolic links stay. */
export function writeAtomically(path: string, bytes: Buffer): void {
  const target = realPathOf(path);
  holdSignals();
  mkdirSync(dirname(target), { recursive: true });
  const draft = draftFor(target);
  try {
    writeNew(draft, bytes, statSync(target, { throwIfNoEntry: false }));
    renamePatiently(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
