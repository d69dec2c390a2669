import { misnamedFiles } from "../project/misnamed.js";
import type { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import type { Io } from "./io.js";

/** No finding, since such a file may be another program's, and must not fail the run. */
export function warnOfMisnamed(workspace: Workspace, io: Pick<Io, "err">): void {
  for (const { path, rightName } of misnamedFiles(workspace)) {
    const name = inert(workspace.show(path));
    io.err(`warning: ${name} is not read. If it is meant for skillpin, name it ${rightName}.\n`);
  }
}
