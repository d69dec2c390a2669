/** The library where there is no Node. Nothing here can stop a slow pattern, so run it in a worker that can be ended. */
import type { LintResult } from "./engine/finding.js";
import { lintInMemory, type FileContents } from "./library.js";
import { PORTABLE } from "./text/runtime.js";

export { SkillpinError } from "./text/errors.js";
export type { Finding, LintResult } from "./engine/finding.js";

/** Lints a project held in memory, as relative paths and their contents. */
export const lintFiles = (files: FileContents): Promise<LintResult> =>
  lintInMemory(files, PORTABLE);
