import { resolve } from "node:path";
import type { LintResult } from "./engine/finding.js";
import { lintIn, lintInMemory, type FileContents } from "./library.js";
import { Disk } from "./node/disk.js";
import { loadPlugins } from "./node/load-plugins.js";
import { NODE, openWorkspace } from "./node/runtime.js";

export { SkillpinError } from "./text/errors.js";
export type { Finding, LintResult } from "./engine/finding.js";

// What a plugin needs.
export { exampleSkill } from "./engine/contract.js";
export { testRule } from "./test-rule.js";
export type {
  PlainRule as Rule,
  Plugin,
  RuleContext,
  RuleFile,
  RuleReport,
  RuleSkill,
} from "./engine/contract.js";
export type { Passage } from "./passages/passage.js";

export interface LintOptions {
  /** The folder that paths are relative to, given and returned. The default is the working directory. */
  readonly cwd?: string;
  /** A skillpin.yaml to use for every skill. */
  readonly config?: string;
  /** Whether to run the code of the plugins that a project lists. Without it, such a project is refused. */
  readonly allowPlugins?: boolean;
}

/** Lints skills on disk, as `skillpin check` does. Rejects with a SkillpinError where the command would exit 2. */
export async function lintPaths(
  paths: readonly string[] = ["."],
  options: LintOptions = {},
): Promise<LintResult> {
  const workspace = openWorkspace(new Disk(), resolve(options.cwd ?? "."), options.config);
  return lintIn(workspace, paths, options.allowPlugins === true ? loadPlugins : undefined);
}

/** Lints a project held in memory, as relative paths and their contents. It reads nothing from disk. */
export const lintFiles = (files: FileContents): Promise<LintResult> => lintInMemory(files, NODE);
