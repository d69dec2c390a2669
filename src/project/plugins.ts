/** Plugins: the folders that a manifest declares, and the skills, agents and commands of each. */
import { basename, dirname, join, resolve } from "#path";
import { Document, isMarkdown } from "../document/document.js";
import { child, isInside, relativePath } from "../files/files.js";
import { walk } from "../files/walk.js";
import { groupBy } from "../text/groups.js";
import { perKey } from "../text/per-key.js";
import { discover, peekName } from "./discovery.js";
import { isFixture } from "./fixtures.js";
import { foldersUpFrom } from "./layout.js";
import {
  fieldsOf,
  manifestAt,
  manifestsIn,
  PLUGIN_FILE,
  type Fields,
  type Manifest,
} from "./manifests.js";
import type { Project } from "./project.js";
import { orUnreadable, textOrNone } from "./reading.js";
import type { Workspace } from "./workspace.js";

/** A plugin.json, or a marketplace's entry for a plugin that is kept in the same repository. */
export interface Declaration {
  readonly manifest: Manifest;
  /** What leads to it in the manifest. None for a plugin.json. */
  readonly keys: readonly (string | number)[];
  readonly fields: Fields;
  /** The plugin's folder, which may not exist. */
  readonly root: string;
}

export interface Plugin {
  /** What `${CLAUDE_PLUGIN_ROOT}` stands for. */
  readonly root: string;
  /** Several entries of a marketplace may share one folder. */
  readonly names: readonly string[];
  readonly declarations: readonly Declaration[];
}

export const PLUGIN_ROOT = "${CLAUDE_PLUGIN_ROOT}/";

export type PartKind = "skills" | "agents" | "commands";

export interface Part {
  readonly kind: PartKind;
  /** Its markdown file. */
  readonly path: string;
  /** All that may follow `PLUGIN:` to call it. The first is by its path, and the frontmatter's comes last. */
  readonly names: readonly string[];
}

function localSourceOf({ root, fields }: Manifest, source: unknown): string | undefined {
  const path = fieldsOf(source).source === "local" ? fieldsOf(source).path : source;
  if (typeof path !== "string" || path.includes(":")) return undefined;
  const { pluginRoot } = fieldsOf(fields.metadata);
  const isBare = typeof pluginRoot === "string" && !path.startsWith(".");
  return resolve(root, isBare ? pluginRoot : "", path);
}

export function declarationsOf(manifest: Manifest): Declaration[] {
  const { source, fields, root } = manifest;
  if (basename(source.path) === PLUGIN_FILE) return [{ manifest, keys: [], fields, root }];
  const entries = Array.isArray(fields.plugins) ? fields.plugins.map(fieldsOf) : [];
  return entries.flatMap((entry, index) => {
    const folder = localSourceOf(manifest, entry.source);
    return folder ? { manifest, keys: ["plugins", index], fields: entry, root: folder } : [];
  });
}

const declaredFrom = perKey((project: Project, folder: string) => {
  const all = manifestsIn(project, folder).flatMap(declarationsOf);
  return new Map(groupBy(all, ({ root }) => root).map((group) => [group[0].root, group]));
});

/** The plugin whose root is this folder. */
export const pluginAt = perKey((workspace: Workspace, root: string): Plugin | undefined => {
  const project = workspace.projectOf(root);
  const declarations = foldersUpFrom(workspace, root).flatMap(
    (folder) => declaredFrom(project, folder).get(root) ?? [],
  );
  const names = declarations
    .map(({ fields }) => fields.name)
    .filter((it) => typeof it === "string");
  return declarations.length > 0 ? { root, names: [...new Set(names)], declarations } : undefined;
});

/** The plugins at or above a folder, nearest first. A repository may be one, and hold others. */
export const pluginsAround = (workspace: Workspace, folder: string): Plugin[] =>
  foldersUpFrom(workspace, folder).flatMap((each) => pluginAt(workspace, each) ?? []);

/** A project's plugins by name. Copies for several hosts may share one. This walks the whole project. */
export const pluginsOf = perKey((workspace: Workspace, project: Project): Map<string, Plugin[]> => {
  const top = workspace.searchRootOf(project);
  const inside = discover(workspace, top)
    .manifests.flatMap((path) => manifestAt(project, path) ?? [])
    .flatMap(declarationsOf)
    .filter(({ root }) => workspace.files.kind(root) === "folder" && !isFixture(workspace, root))
    .flatMap(({ root }) => pluginAt(workspace, root) ?? []);
  const plugins = [...new Set([...pluginsAround(workspace, top), ...inside])];
  const names = new Set(plugins.flatMap((plugin) => plugin.names));
  return new Map([...names].map((name) => [name, plugins.filter((it) => it.names.includes(name))]));
});

/** A path in a manifest's list of skills, agents or commands. */
export interface Listed {
  readonly written: string;
  readonly path: string;
  readonly keys: Declaration["keys"];
}

export function listedBy({ fields, keys, root }: Declaration, kind: PartKind): Listed[] {
  const value = fields[kind];
  const item = (written: unknown, ...index: number[]): Listed[] =>
    typeof written === "string"
      ? [{ written, path: resolve(root, written), keys: [...keys, kind, ...index] }]
      : [];
  return Array.isArray(value) ? value.flatMap((each, index) => item(each, index)) : item(value);
}

/** The default folder of a kind, and each path of the plugin that a manifest gives for it. */
export function placesOf({ root, declarations }: Plugin, kind: PartKind): string[] {
  const listed = declarations.flatMap((each) => listedBy(each, kind)).map(({ path }) => path);
  return [...new Set([join(root, kind), ...listed.filter((path) => isInside(root, path))])];
}

/** A markdown file that is not linted, such as a command. Undefined if it cannot be read, or is past a limit. */
export function documentOrNone(project: Project, path: string): Document | undefined {
  const { files, readableRoots, runtime } = project;
  const text = files.kind(path) === "file" ? textOrNone(files, path, readableRoots) : undefined;
  const read = orUnreadable(() => text !== undefined && new Document(path, text, { runtime }));
  return read instanceof Document ? read : undefined;
}

function partsIn(workspace: Workspace, kind: PartKind, place: string): Part[] {
  const { files } = workspace;
  const part = (path: string, ...names: string[]): Part => {
    const given = peekName(workspace, { folder: dirname(path), main: basename(path) });
    return { kind, path, names: [...new Set(given === undefined ? names : [...names, given])] };
  };
  const stem = (path: string): string => path.replace(/\.\w+$/, "").replaceAll("/", ":");
  if (files.kind(place) === "file") return [part(place, stem(basename(place)))];
  return [...walk(files, place)].flatMap(({ path: folder, entries }) =>
    entries.flatMap(({ name }) => {
      const path = child(folder, name);
      if (name === "SKILL.md") return part(path, basename(folder));
      if (kind === "skills" || !isMarkdown(name)) return [];
      return part(path, stem(relativePath(place, path)), stem(name));
    }),
  );
}

/** All that a plugin may offer, at any depth, in the default folders and the listed ones. A host may load less. */
export const partsOf = perKey((workspace: Workspace, plugin: Plugin): Part[] => {
  const parts = (["skills", "agents", "commands"] as const).flatMap((kind) =>
    placesOf(plugin, kind).flatMap((place) => partsIn(workspace, kind, place)),
  );
  const main = child(plugin.root, "SKILL.md");
  const own = workspace.files.kind(main) === "file" ? partsIn(workspace, "skills", main) : [];
  const single = own.map((it) => ({ ...it, names: [basename(plugin.root), ...it.names.slice(1)] }));
  return [...new Map([...parts, ...single].map((it) => [it.kind + it.path, it])).values()];
});
