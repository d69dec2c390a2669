/** `--staged` and `--tracked` do not read pins that were never added, and that must not look like a pass. */
import { basename, join } from "node:path";
import { approvalPaths, homeOf } from "../approvals/read.js";
import { Disk } from "../node/disk.js";
import { ancestors } from "../files/files.js";
import { ACCEPTED_NAME, acceptedRootOf } from "../project/accepted.js";
import { PINS_NAME } from "../project/pins-file.js";
import type { Selection } from "../project/selection.js";
import { CONFIG_NAMES, type Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import { listOf } from "../text/messages.js";
import type { Io } from "./io.js";

/** Where a skill's pins, settings and accepted findings may be. */
function settingsOf(workspace: Workspace, folder: string): string[] {
  const project = workspace.projectOf(folder);
  const { pinsFolder } = project;
  const pins = [join(folder, PINS_NAME)];
  if (pinsFolder !== undefined) pins.push(join(pinsFolder, `${basename(folder)}.yaml`));
  return [
    ...pins.flatMap((path) => [path, path.replace(/yaml$/, "yml")]),
    ...[...ancestors(folder)].flatMap((each) => CONFIG_NAMES.map((name) => join(each, name))),
    join(acceptedRootOf(workspace, project, folder), ACCEPTED_NAME),
  ];
}

export function warnOfUnadded(workspace: Workspace, { skills }: Selection, io: Io): void {
  const disk = new Disk();
  const settings = new Set(skills.flatMap(({ folder }) => settingsOf(workspace, folder)));
  const unadded = [...approvalPaths(disk, homeOf(workspace)), ...settings]
    .filter((path) => !workspace.files.kind(path) && disk.kind(path))
    .map((path) => inert(workspace.show(path)));
  if (unadded.length > 0)
    io.err(`warning: Not read until added to git: ${listOf(unadded, "and", 3)}.\n`);
}
