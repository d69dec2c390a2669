import { Disk } from "../../node/disk.js";
import { readTestFile } from "../../import/read.js";
import { planImport, refuseAll, type PlannedFile } from "../../import/write/plan.js";
import { resultOf } from "../../import/write/result.js";
import { openWorkspace } from "../../node/runtime.js";
import type { Workspace } from "../../project/workspace.js";
import { formatImport } from "../../report/import.js";
import { toJson } from "../../report/json.js";
import { inert } from "../../report/terminal.js";
import { SkillpinError } from "../../text/errors.js";
import { findTests } from "./tests.js";
import type { Io } from "../io.js";
import { warnOfMisnamed } from "../misnamed.js";
import type { SkillOptions } from "../skills.js";
import { DRY_RUN_NOTE, writeOrShow, type WriteOptions } from "../write.js";

export interface ImportOptions extends SkillOptions, WriteOptions {
  readonly format: string;
}

/** One file that cannot be written does not stop the others, so the result still says what was done. */
function tryWriting(
  workspace: Workspace,
  file: PlannedFile,
  options: ImportOptions,
  io: Io,
): boolean {
  // A diff would spoil the JSON.
  if (options.dryRun && options.format === "json") return true;
  try {
    writeOrShow(workspace, file, options, io);
    return true;
  } catch (error) {
    if (!(error instanceof SkillpinError)) throw error;
    io.err(`error: ${inert(error.message)}\n`);
    refuseAll(file.additions, `${workspace.show(file.path)} could not be written.`);
    return false;
  }
}

export async function importTests(
  paths: readonly string[],
  options: ImportOptions,
  io: Io,
): Promise<number> {
  const workspace = openWorkspace(new Disk(), io.cwd, options.config);
  const tests = (await findTests(workspace, paths)).map((path) => readTestFile(workspace, path));
  const plan = planImport(workspace, tests);
  warnOfMisnamed(workspace, io);
  const files = plan.files.filter((file) => tryWriting(workspace, file, options, io));
  const result = resultOf(workspace, tests, { ...plan, files });
  const dryRun = options.dryRun === true;
  if (options.format === "json") io.out(toJson({ version: 1, ...result }));
  else io.out(formatImport(result, { dryRun }) + (dryRun ? `\n${DRY_RUN_NOTE}` : ""));
  if (files.length < plan.files.length) return 2;
  return result.problems.length > 0 ? 1 : 0;
}
