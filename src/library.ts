/** What the library's two entry points share. */
import { resolve } from "#path";
import { rules } from "../rules/index.js";
import { publicResult, type LintResult } from "./engine/finding.js";
import { lint } from "./engine/lint.js";
import { projectsLinted } from "./engine/linted.js";
import { NO_FILES, Overlay } from "./files/overlay.js";
import type { Project } from "./project/project.js";
import { select } from "./project/selection.js";
import { Workspace } from "./project/workspace.js";
import type { Runtime } from "./text/runtime.js";

/** Relative paths, and their contents. */
export type FileContents = Readonly<Record<string, string | Uint8Array>>;

/** @param loadPlugins Without it, a project that lists plugins is refused. */
export async function lintIn(
  workspace: Workspace,
  paths: readonly string[],
  loadPlugins?: (projects: readonly Project[], workspace: Workspace) => Promise<void>,
): Promise<LintResult> {
  const selection = await select(workspace, paths);
  await loadPlugins?.(projectsLinted(selection, workspace), workspace);
  return publicResult(lint(workspace, selection, rules));
}

export function workspaceInMemory(files: FileContents, runtime: Runtime): Workspace {
  const root = resolve("/project");
  const contents = Object.entries(files).map(
    ([path, content]) => [resolve(root, `./${path.replaceAll("\\", "/")}`), content] as const,
  );
  return new Workspace(new Overlay(NO_FILES, contents), root, undefined, false, runtime);
}

export const lintInMemory = async (files: FileContents, runtime: Runtime): Promise<LintResult> =>
  lintIn(workspaceInMemory(files, runtime), ["."]);
