/** Gives projects the rules of the plugins that they list. Call it only with the user's leave. */
import type { Plugin } from "../engine/contract.js";
import { faultOfPlugin, pluginRule } from "../engine/plugin-rule.js";
import { named, setPluginRules } from "../engine/project-rules.js";
import type { Rule } from "../engine/rule.js";
import { ConfigError, type Project } from "../project/project.js";
import type { Workspace } from "../project/workspace.js";
import type { Location } from "../text/source.js";
import { findPlugin, importPlugin, lineIn, type Imported } from "./plugins.js";

const refusal = ({ cwd }: Workspace, at: Location, message: string, help?: string): ConfigError =>
  new ConfigError([{ at, message, help }], cwd);

/** The file of each plugin that a project lists, with where it first does so. Throws a ConfigError. */
export function pluginFilesOf(project: Project, workspace: Workspace): Map<string, Location> {
  const files = new Map<string, Location>();
  for (const { value, at } of project.config.plugins ?? []) {
    const path = findPlugin(value, workspace.files.realPath(at.source.path));
    if (path === undefined) {
      const help = /^[./]/.test(value)
        ? "Give its path from the file that lists it."
        : "Install the package. A file's path starts with `./`.";
      throw refusal(workspace, at, `Cannot find the plugin ${named(value, at)}.`, help);
    }
    if (!files.has(path)) files.set(path, at);
  }
  return files;
}

/** @param imported Holds each of the project's plugins, by its path. Throws a ConfigError. */
export function usePlugins(
  project: Project,
  workspace: Workspace,
  imported: ReadonlyMap<string, Imported | undefined>,
): void {
  const rules: Rule[] = [];
  const pathsByName = new Map<string, string>();
  for (const [path, at] of pluginFilesOf(project, workspace)) {
    const place = (line?: number): string => `${workspace.show(path)}${line ? `:${line}` : ""}`;
    const unusable = (cause: string, line?: number): ConfigError =>
      refusal(workspace, at, `Cannot use the plugin ${place(line)}: ${cause.replace(/\.$/, "")}.`);
    const result = imported.get(path)!;
    if ("cause" in result) throw unusable(result.cause, result.line);
    const fault = faultOfPlugin(result.exported);
    if (fault) throw unusable(fault);
    const { name, rules: own } = result.exported as Plugin;
    const namesake = pathsByName.get(name);
    if (namesake) throw unusable(`${workspace.show(namesake)} has the name \`${name}\` too`);
    pathsByName.set(name, path);
    const whereThrown = ({ stack }: Error): string => place(lineIn(path, stack));
    rules.push(...own.map((rule) => pluginRule(rule, `${name}/${rule.id}`, whereThrown)));
  }
  setPluginRules(project, rules);
}

/** Throws a ConfigError. */
export async function loadPlugins(
  projects: Iterable<Project>,
  workspace: Workspace,
): Promise<void> {
  const imported = new Map<string, Imported>();
  for (const project of projects) {
    for (const path of pluginFilesOf(project, workspace).keys())
      imported.set(path, await importPlugin(path));
    usePlugins(project, workspace, imported);
  }
}
