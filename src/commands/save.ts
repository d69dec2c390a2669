import { chmodSync, statSync } from "node:fs";
import { FileSystem } from "../node/file-system.js";
import { causeOf } from "../files/files.js";
import { refuseReadOnly, writeAlone } from "../node/write.js";
import type { Workspace } from "../project/workspace.js";
import { decode, encodingOf } from "../text/decode.js";
import { SkillpinError } from "../text/errors.js";
import { LIMITS } from "../text/limits.js";
import { encode } from "../node/encode.js";

function naming(workspace: Workspace, path: string, attempt: () => void): void {
  try {
    attempt();
  } catch (error) {
    throw new SkillpinError(
      `${workspace.show(path)} could not be written, and is as it was: ${causeOf(error)}.`,
    );
  }
}

/** The workspace remembers its listings, so it would miss a file that another writer has just made. */
function bytesNow({ files }: Workspace, path: string): Uint8Array | undefined {
  const disk = new FileSystem();
  const limit = LIMITS.fileBytes + 1;
  if (disk.kind(path) !== undefined) return disk.read(path, limit);
  return files.isLeftOut?.(path) ? files.read(path, limit) : undefined;
}

/** For a command to call before the first of several writes. Throws the SkillpinError that `save` would. */
export function assertWritable(workspace: Workspace, path: string): void {
  naming(workspace, path, () => refuseReadOnly(path));
}

/** Rewrites a file in the encoding that it has. `change` gets its text, or undefined for a new file. Throws a SkillpinError. */
export function save(
  workspace: Workspace,
  path: string,
  change: (saved: string | undefined) => string,
): void {
  function newBytes(): Buffer {
    const bytes = bytesNow(workspace, path);
    return encode(change(bytes && decode(bytes, true)), bytes ? encodingOf(bytes) : "utf8");
  }
  naming(workspace, path, () => writeAlone(path, newBytes));
}

/** Whoever may read the file may then run it. Throws a SkillpinError. */
export function makeExecutable(workspace: Workspace, path: string): void {
  naming(workspace, path, () => {
    const { mode } = statSync(path);
    chmodSync(path, mode | ((mode & 0o444) >> 2));
  });
}

/** A `change` for `save` that refuses to overwrite what someone else wrote in the meantime. */
export const replacing =
  (before: string | undefined, after: string) =>
  (saved: string | undefined): string => {
    if (saved !== before)
      throw new Error("it changed while skillpin was running. Run the command again");
    return after;
  };
