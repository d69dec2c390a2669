import { misnamedFiles, misnamedMessage } from "../project/misnamed.js";
import type { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import type { Io } from "./io.js";

/** No finding, since such a file may be another program's, and must not fail the run. */
export function warnOfMisnamed(workspace: Workspace, io: Pick<Io, "err">): void {
  for (const file of misnamedFiles(workspace))
    io.err(`warning: ${inert(misnamedMessage(workspace, file))}\n`);
}
