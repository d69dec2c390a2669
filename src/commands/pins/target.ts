/** Reads the PATH[:LINE] of `skillpin pins`. */
import { join, resolve } from "node:path";
import { MAIN_FILE } from "../../pins/load.js";
import { orUnreadable, readText } from "../../project/reading.js";
import { namedPath } from "../../project/selection.js";
import type { Workspace } from "../../project/workspace.js";
import { SkillpinError } from "../../text/errors.js";
import { UnreadableError } from "../../text/limits.js";
import { plural } from "../../text/messages.js";
import { Source } from "../../text/source.js";

export interface Target {
  readonly path: string;
  readonly line?: number;
}

/** A column is allowed, so that a finding's place can be pasted. A name may hold a colon too. */
const ENDINGS = [/^(.+)$/s, /^(.+):(\d+):?$/s, /^(.+):(\d+):\d+:?$/s];

function checkLine(workspace: Workspace, path: string, line: number): void {
  const { files } = workspace;
  const name = workspace.show(path);
  const text = orUnreadable(() => readText(files, path, [files.realPath(path)]));
  if (text instanceof UnreadableError)
    throw new SkillpinError(`Cannot read ${name}: ${text.message}.`);
  const source = new Source(path, text);
  const lines = source.lineStarts.length - Number(source.text.endsWith("\n"));
  if (line < 1 || line > lines)
    throw new SkillpinError(`${name} has no line ${line}: it has ${plural(lines, "line")}.`);
}

/** A skill's folder stands for its SKILL.md. Throws a SkillpinError for a file or line that does not exist. */
export function targetOf(workspace: Workspace, written: string): Target {
  const { files, cwd } = workspace;
  let name = written;
  for (const ending of ENDINGS) {
    const [, start, digits] = ending.exec(written) ?? [];
    if (start === undefined) continue;
    name = start;
    const found = [resolve(cwd, name), namedPath(cwd, name)].find((each) => files.kind(each));
    if (found === undefined) continue;
    const path = files.kind(found) === "folder" ? join(found, MAIN_FILE) : found;
    if (files.kind(path) !== "file")
      throw new SkillpinError(`${name} is not a file. Give one file, as PATH or PATH:LINE.`);
    if (digits === undefined) return { path };
    checkLine(workspace, path, Number(digits));
    return { path, line: Number(digits) };
  }
  throw new SkillpinError(`${name} does not exist.`);
}
