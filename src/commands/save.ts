import { causeOf } from "../files/files.js";
import { writeAtomically } from "../files/write.js";
import type { Workspace } from "../project/workspace.js";
import { decode, encode, encodingOf } from "../text/decode.js";
import { SkillpinError } from "../text/errors.js";
import { LIMITS } from "../text/limits.js";

/** Rewrites a file in the encoding that it has. `change` gets its text, or undefined for a new file. Throws a SkillpinError. */
export function save(
  workspace: Workspace,
  path: string,
  change: (saved: string | undefined) => string,
): void {
  try {
    const bytes =
      workspace.files.kind(path) === undefined
        ? undefined
        : workspace.files.read(path, LIMITS.fileBytes + 1);
    writeAtomically(
      path,
      encode(change(bytes && decode(bytes, true)), bytes ? encodingOf(bytes) : "utf8"),
    );
  } catch (error) {
    throw new SkillpinError(
      `${workspace.show(path)} could not be written, and is as it was: ${causeOf(error)}.`,
    );
  }
}

/** A `change` for `save` that refuses to overwrite what someone else wrote in the meantime. */
export const replacing =
  (before: string | undefined, after: string) =>
  (saved: string | undefined): string => {
    if (saved !== before) throw new Error("it changed while skillpin was running");
    return after;
  };
