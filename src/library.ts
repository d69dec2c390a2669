/** What the library's two entry points share. */
import { resolve } from "#path";
import { rules } from "../rules/index.js";
import { publicResult, type LintResult } from "./engine/finding.js";
import { lint } from "./engine/lint.js";
import { NO_FILES, Overlay } from "./files/overlay.js";
import { select } from "./project/selection.js";
import { Workspace } from "./project/workspace.js";
import type { Runtime } from "./text/runtime.js";

/** Relative paths, and their contents. */
export type FileContents = Readonly<Record<string, string | Uint8Array>>;

export async function lintIn(workspace: Workspace, paths: readonly string[]): Promise<LintResult> {
  return publicResult(lint(workspace, await select(workspace, paths), rules));
}

export async function lintInMemory(files: FileContents, runtime: Runtime): Promise<LintResult> {
  const root = resolve("/project");
  const contents = Object.entries(files).map(
    ([path, content]) => [resolve(root, `./${path.replaceAll("\\", "/")}`), content] as const,
  );
  const workspace = new Workspace(new Overlay(NO_FILES, contents), root, undefined, false, runtime);
  return lintIn(workspace, ["."]);
}
