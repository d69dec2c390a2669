import { projectsLinted } from "../engine/linted.js";
import type { Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";

export interface PluginOptions {
  readonly allowPlugins?: boolean;
}

/** Without leave it does nothing, and the engine then refuses a project that lists plugins. */
export async function loadAllowedPlugins(
  workspace: Workspace,
  selection: Selection,
  { allowPlugins }: PluginOptions,
): Promise<void> {
  if (!allowPlugins) return;
  const { loadPlugins } = await import("../node/load-plugins.js");
  await loadPlugins(projectsLinted(selection, workspace), workspace);
}
