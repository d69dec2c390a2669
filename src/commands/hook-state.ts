import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { causeOf } from "../files/files.js";
import { writeAtomically } from "../files/write.js";
import { SkillpinError } from "../text/errors.js";

function recall(path: string): string[] {
  try {
    const stored: unknown = JSON.parse(readFileSync(path, "utf8"));
    return Array.isArray(stored) ? (stored as string[]) : [];
  } catch {
    return [];
  }
}

/** Stores the errors that a conversation has now been told of, outside the project, and gives those stored before. */
export function exchangeErrors(key: string, errors: readonly string[]): string[] {
  const user = process.getuid?.();
  const folder = join(tmpdir(), `skillpin-hook-${user ?? "user"}`);
  const path = join(folder, `${createHash("sha256").update(key).digest("hex")}.json`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // The temporary folder is shared, and another user may have made this one first.
    const stats = lstatSync(folder);
    if (!stats.isDirectory() || (user !== undefined && stats.uid !== user))
      throw new Error("it is not a folder of this user's");
    const before = recall(path);
    if (errors.length > 0) writeAtomically(path, Buffer.from(JSON.stringify(errors)));
    else rmSync(path, { force: true });
    return before;
  } catch (error) {
    throw new SkillpinError(`skillpin hook cannot keep its state in ${folder}: ${causeOf(error)}.`);
  }
}
