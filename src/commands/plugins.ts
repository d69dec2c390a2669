import { isPluginRule } from "../config/rule-ids.js";
import { projectsLinted } from "../engine/linted.js";
import { pluginRulesIn } from "../engine/project-rules.js";
import type { Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";

export interface PluginOptions {
  readonly allowPlugins?: boolean;
}

/**
 * Without leave it loads nothing, and the engine then refuses a project that lists plugins.
 * A plugin's rule that `--rule` names can be checked only now.
 */
export async function loadAllowedPlugins(
  workspace: Workspace,
  selection: Selection,
  { allowPlugins, rule = [] }: PluginOptions & { readonly rule?: readonly string[] },
): Promise<void> {
  if (allowPlugins) {
    const { loadPlugins } = await import("../node/load-plugins.js");
    await loadPlugins(projectsLinted(selection, workspace), workspace);
  } else if (workspace.hasPlugins) return;
  for (const id of rule.filter(isPluginRule))
    (await import("./rules.js")).ruleAmong(pluginRulesIn(workspace), id);
}
