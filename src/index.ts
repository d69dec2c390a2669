import { resolve } from "#path";
import { rules } from "../rules/index.js";
import { publicResult, type LintResult } from "./engine/finding.js";
import { lint } from "./engine/lint.js";
import { Disk } from "./node/disk.js";
import { NO_FILES, Overlay } from "./files/overlay.js";
import { select } from "./project/selection.js";
import { openWorkspace } from "./node/runtime.js";
import type { Workspace } from "./project/workspace.js";

export { SkillpinError } from "./text/errors.js";
export type { Finding, LintResult } from "./engine/finding.js";

export interface LintOptions {
  /** The folder that paths are relative to, given and returned. The default is the working directory. */
  readonly cwd?: string;
  /** A skillpin.yaml to use for every skill. */
  readonly config?: string;
}

async function lintIn(workspace: Workspace, paths: readonly string[]): Promise<LintResult> {
  return publicResult(lint(workspace, await select(workspace, paths), rules));
}

/** Lints skills on disk, as `skillpin check` does. Rejects with a SkillpinError where the command would exit 2. */
export async function lintPaths(
  paths: readonly string[] = ["."],
  options: LintOptions = {},
): Promise<LintResult> {
  return lintIn(openWorkspace(new Disk(), resolve(options.cwd ?? "."), options.config), paths);
}

/** Lints a project held in memory, as relative paths and their contents. It reads nothing from disk. */
export async function lintFiles(
  files: Readonly<Record<string, string | Uint8Array>>,
): Promise<LintResult> {
  const root = resolve("/project");
  const contents = Object.entries(files).map(
    ([path, content]) => [resolve(root, `./${path.replaceAll("\\", "/")}`), content] as const,
  );
  return lintIn(openWorkspace(new Overlay(NO_FILES, contents), root), ["."]);
}
