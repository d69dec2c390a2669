/** The start of a shipped file, which shows its `#!` line and its line endings. */
import type { Skill } from "../../src/engine/rule.js";
import { leadsInside } from "../../src/project/reading.js";
import { looseText } from "../../src/text/bytes.js";
import { perKey } from "../../src/text/per-key.js";

export const HEAD_BYTES = 512;
export const ENDS_IN_CRLF = /^[^\n]*\r\n/;

/** Empty for a file that cannot be read, or that lies outside the project, where `--fix` must not reach. */
export const headOf = perKey(({ workspace: { files }, folder, project }: Skill, path: string) => {
  if (!leadsInside(files, path, project.rootsWith(folder))) return "";
  try {
    return looseText(files.read(path, HEAD_BYTES));
  } catch {
    return "";
  }
});

/** No other file can fail to run for a reason that this rule knows. */
export function mayFailToRun(skill: Skill, path: string): boolean {
  const head = headOf(skill, path);
  return head.startsWith("#!") || ENDS_IN_CRLF.test(head);
}
