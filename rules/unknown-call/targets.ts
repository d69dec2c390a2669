/** The names that a call can reach. */
import { join } from "#path";
import type { Project, Subject, Workspace } from "../../src/engine/rule.js";
import { child, listOrNone } from "../../src/files/files.js";
import { fieldsOf } from "../../src/project/manifests.js";
import { partsOf, pluginsOf, type Plugin } from "../../src/project/plugins.js";
import { textOrNone } from "../../src/project/reading.js";
import { nearest } from "../../src/text/messages.js";
import { perKey } from "../../src/text/per-key.js";

const WORKFLOW_NAME = /\bmeta\s*=\s*\{\s*name:\s*["'`]([\w-]+)/;
const INSTALL = /\bplugin install ([\w-]+)(?:@([\w-]+))?/g;

const read = ({ files, readableRoots }: Project, path: string): string =>
  textOrNone(files, path, readableRoots) ?? "";

/** Claude Code offers each script in a plugin's `workflows` as a command. */
function workflowsOf(project: Project, { root }: Plugin): string[] {
  const folder = join(root, "workflows");
  return listOrNone(project.files, folder)
    .filter(({ name }) => name.endsWith(".js"))
    .map(
      ({ name }) =>
        WORKFLOW_NAME.exec(read(project, child(folder, name)))?.[1] ?? name.slice(0, -3),
    );
}

/** `commands` may be a map from each name to its text or file, in place of a list of paths. */
const mappedCommandsOf = ({ declarations }: Plugin): string[] =>
  declarations.flatMap(({ fields: { commands } }) =>
    Array.isArray(commands) ? [] : Object.keys(fieldsOf(commands)),
  );

const namesIn = perKey((workspace: Workspace, plugin: Plugin): string[] => [
  ...partsOf(workspace, plugin).flatMap(({ names }) => names),
  ...workflowsOf(workspace.projectOf(plugin.root), plugin),
  ...mappedCommandsOf(plugin),
]);

/** Whether the plugin, which is loaded by then, tells its user to install another of its name. */
const hasNamesake = perKey((workspace: Workspace, plugin: Plugin): boolean => {
  const project = workspace.projectOf(plugin.root);
  const markets = plugin.declarations.flatMap(({ keys, manifest }) =>
    keys.length > 0 ? [manifest.fields.name] : [],
  );
  if (markets.length === 0) return false;
  return partsOf(workspace, plugin)
    .flatMap(({ path }) => [...read(project, path).matchAll(INSTALL)])
    .some(([, name = "", market]) => plugin.names.includes(name) && !markets.includes(market));
});

/** What a plugin offers, if it is in the project and lacks this name. */
export function offersWithout(
  { workspace, project }: Subject,
  pluginName: string,
  name: string,
): string[] | undefined {
  const plugins = pluginsOf(workspace, project).get(pluginName) ?? [];
  const names = plugins.flatMap((plugin) => namesIn(workspace, plugin));
  // A plugin with no part at all is filled by a build, or serves its commands from an MCP server.
  if (names.length === 0 || names.includes(name)) return undefined;
  // What a manifest that does not parse lists is unknown.
  if (plugins.some((it) => it.declarations.some(({ manifest }) => manifest.error)))
    return undefined;
  return plugins.some((plugin) => hasNamesake(workspace, plugin)) ? undefined : [...new Set(names)];
}

/** Each plugin of the project that offers this name. */
export const pluginsWith = ({ workspace, project }: Subject, name: string): string[] =>
  [...pluginsOf(workspace, project)]
    .filter(([, plugins]) => plugins.some((plugin) => namesIn(workspace, plugin).includes(name)))
    .map(([pluginName]) => pluginName);

/** A skill may have become one of the project's own commands or agents. */
export const isOwnCommand = ({ workspace, project }: Subject, name: string): boolean =>
  ["commands", "agents"].some(
    (kind) => workspace.files.kind(join(project.root, ".claude", kind, `${name}.md`)) === "file",
  );

/** A name that only adds or drops a first or last word, or else one that is a slip away. */
export function likelyName(name: string, names: readonly string[]): string | undefined {
  const extend = (long: string, short: string): boolean =>
    long.endsWith(`-${short}`) || long.startsWith(`${short}-`);
  const [only, other] = names.filter((each) => extend(each, name) || extend(name, each));
  return only && !other ? only : nearest(name, names);
}
