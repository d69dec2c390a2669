/** The one reader of plugin.json and marketplace.json. */
import { basename, dirname, join } from "#path";
import { isCollection, isNode } from "yaml";
import { listOrNone } from "../files/files.js";
import { UnreadableError } from "../text/limits.js";
import { perKey } from "../text/per-key.js";
import { Source, type Location } from "../text/source.js";
import { parseYaml, spanOfNode, type Yaml } from "../text/yaml.js";
import type { Project } from "./project.js";
import { orUnreadable, readText } from "./reading.js";

export const PLUGIN_FILE = "plugin.json";
const MARKETPLACE_FILE = "marketplace.json";
export const CLAUDE_FOLDER = ".claude-plugin";
export const CODEX_FOLDER = ".codex-plugin";
/** Each host has its own, such as `.cursor-plugin`. */
export const MANIFEST_FOLDER = /^\.\w+-plugin$/;

/** Matched in the text, so that a manifest is known even when it does not parse. */
const AGENT_SCHEMA = /"\$schema"\s*:\s*"https?:\/\/agent-plugins\.org["/]/;

export type Fields = Readonly<Record<string, unknown>>;

export interface Manifest {
  readonly source: Source;
  /** The folder that its paths start from. */
  readonly root: string;
  /** The name of the folder that says which host it is for. Empty for an Agent Plugin's. */
  readonly home: string;
  /** Empty when there is an `error`. */
  readonly fields: Fields;
  readonly error?: SyntaxError | UnreadableError;
}

export const fieldsOf = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};

/** What a path would be a manifest of, by its name alone. The file need not exist. */
export function manifestPlace(path: string): Pick<Manifest, "root" | "home"> | undefined {
  const name = basename(path);
  if (name !== PLUGIN_FILE && name !== MARKETPLACE_FILE) return undefined;
  const folder = dirname(path);
  const above = dirname(folder);
  if (MANIFEST_FOLDER.test(basename(folder))) return { root: above, home: basename(folder) };
  if (name === PLUGIN_FILE) return { root: folder, home: "" };
  const isCodex = basename(folder) === "plugins" && basename(above) === ".agents";
  return isCodex ? { root: dirname(above), home: CODEX_FOLDER } : undefined;
}

/** Undefined where there is none. Other tools have a plugin.json too, so a bare one counts only by its `$schema`. */
export const manifestAt = perKey((project: Project, path: string): Manifest | undefined => {
  const { files } = project;
  const place = manifestPlace(path);
  if (!place || files.kind(path) !== "file" || files.isIgnored(path)) return undefined;
  // With no repository, the plugin may be above the folder where the command was run.
  const roots = project.rootsWith(place.root);
  const text = orUnreadable(() => readText(files, path, roots));
  const source = new Source(path, typeof text === "string" ? text : "");
  const isAgentPlugin = AGENT_SCHEMA.test(source.text.replaceAll("\\/", "/"));
  if (place.home === "" && !isAgentPlugin) return undefined;
  if (text instanceof UnreadableError) return { ...place, source, fields: {}, error: text };
  try {
    return { ...place, source, fields: fieldsOf(JSON.parse(source.text)) };
  } catch (error) {
    return { ...place, source, fields: {}, error: error as SyntaxError };
  }
});

/** Those whose paths start from this folder. Every skill asks about the folders above it. */
export const manifestsIn = perKey((project: Project, folder: string): Manifest[] =>
  listOrNone(project.files, folder)
    .flatMap(({ name }) => {
      if (name === ".agents") return [join(name, "plugins", MARKETPLACE_FILE)];
      if (MANIFEST_FOLDER.test(name))
        return [join(name, PLUGIN_FILE), join(name, MARKETPLACE_FILE)];
      return name === PLUGIN_FILE ? [name] : [];
    })
    .flatMap((path) => manifestAt(project, join(folder, path)) ?? []),
);

/** JSON is YAML, whose parser keeps positions. */
const treeOf = (source: Source): Yaml => parseYaml(source.text, "failsafe");

/** Where the value that these keys lead to is written. */
export function locate({ source }: Manifest, keys: readonly (string | number)[]): Location {
  const { root } = source.once(treeOf);
  const node = isCollection(root) ? root.getIn(keys, true) : undefined;
  return source.at(isNode(node) ? spanOfNode(node) : source.line(1));
}
