/** Files that last as long as the process, in a folder that only its user can read. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

let folder: string | undefined;

function makeFolder(): string {
  const path = mkdtempSync(join(tmpdir(), "skillpin-"));
  process.once("exit", () => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** Gives the file's path. */
export function writeScratch(name: string, text: string): string {
  const path = join((folder ??= makeFolder()), name);
  writeFileSync(path, text);
  return path;
}
