/** Where a manifest disagrees with the folders, or with another manifest. */
import { basename, dirname, join } from "#path";
import type { Report, Workspace } from "../../src/engine/rule.js";
import { findExactly, isInside, listOrNone, relativePath } from "../../src/files/files.js";
import { discover } from "../../src/project/discovery.js";
import { CLAUDE_FOLDER, CODEX_FOLDER, locate, type Manifest } from "../../src/project/manifests.js";
import {
  declarationsOf,
  listedBy,
  pluginAt,
  pluginsAround,
  type Declaration,
} from "../../src/project/plugins.js";
import { groupBy } from "../../src/text/groups.js";
import { didYouMean, quote } from "../../src/text/messages.js";

export interface Fault extends Report {
  /** The file or folder that the manifest disagrees with. */
  readonly path: string;
}

const isEntry = ({ keys }: Declaration): boolean => keys.length > 0;

const isSkill = ({ files }: Workspace, folder: string): boolean =>
  files.kind(join(folder, "SKILL.md")) === "file";

/** A build's output, or a submodule, may be there once the plugin is published. */
const isUnknowable = ({ files }: Workspace, path: string): boolean =>
  files.isIgnored(path) ||
  files.isIgnored(join(path, "SKILL.md")) ||
  Boolean(files.isInAbsentSubmodule?.(join(path, "SKILL.md")));

function mendFor(workspace: Workspace, root: string, path: string): string {
  const { files } = workspace;
  if (isSkill(workspace, join(root, "skills", basename(path))))
    return `Give its path from the plugin's folder: \`./skills/${basename(path)}\`.`;
  const names = listOrNone(files, dirname(path)).map(({ name }) => name);
  const others = names.filter((name) => name !== basename(path));
  return `Correct the path, or remove it.${didYouMean(basename(path), others)}`;
}

export function* deadPaths(workspace: Workspace, declaration: Declaration): Generator<Fault> {
  const { manifest, root, keys, fields } = declaration;
  const kindOf = (path: string): string | undefined =>
    findExactly(workspace.files, manifest.root, relativePath(manifest.root, path))?.kind;
  const fault = (path: string, at: Declaration["keys"], message: string): Fault => ({
    path,
    at: locate(manifest, at),
    about: `names ${relativePath(manifest.root, path)}`,
    message,
    help: mendFor(workspace, root, path),
  });
  if (!isInside(manifest.root, root) || isUnknowable(workspace, root)) return;
  if (kindOf(root) === undefined) {
    const message = `The folder of the plugin ${quote(String(fields.name))} does not exist, so it cannot be installed.`;
    yield fault(root, [...keys, "source"], message);
    return;
  }
  for (const { path, written, keys: at } of listedBy(declaration, "skills")) {
    if (!isInside(manifest.root, path) || /[*$]/.test(written)) continue;
    const kind = kindOf(path);
    const holdsSkills = (): boolean =>
      path === join(root, "skills") ||
      isSkill(workspace, path) ||
      workspace.isExcluded(path) ||
      discover(workspace, path).skills.length > 0;
    if ((kind === "folder" && holdsSkills()) || isUnknowable(workspace, path)) continue;
    const listed = `${quote(written)} is listed under \`skills\`, but`;
    if (kind === undefined) yield fault(path, at, `${listed} there is no such folder.`);
    else if (kind === "folder") yield fault(path, at, `${listed} it holds no SKILL.md.`);
    else if (manifest.home === CLAUDE_FOLDER || manifest.home === CODEX_FOLDER)
      yield {
        ...fault(path, at, `${listed} it is a file.`),
        help: "List the folder that holds the skill's SKILL.md.",
      };
  }
}

/** The folders that a host searches for a plugin's skills, when it is declared like this. */
function searchedBy(declaration: Declaration, all: readonly Declaration[]): string[] {
  const { manifest, root } = declaration;
  const listed = listedBy(declaration, "skills").map(({ path }) => path);
  const byDefault = [join(root, "skills"), ...listed];
  if (manifest.home === CODEX_FOLDER) return listed.length > 0 ? listed : byDefault;
  // Claude Code adds a list to the default folder, except in an entry for the marketplace's own root.
  const isAtTop = (each: Declaration): boolean => isEntry(each) && each.manifest.root === root;
  if (!isEntry(declaration)) return all.some(isAtTop) ? listed : byDefault;
  return isAtTop(declaration) && listed.length > 0 && !listed.includes(root) ? listed : byDefault;
}

/** Whether any plugin gives this skill to the host. */
function isOffered(workspace: Workspace, home: string, folder: string): boolean {
  const real = workspace.files.realPath(folder);
  const reaches = (place: string): boolean =>
    isInside(place, folder) && (home === CODEX_FOLDER || dirname(folder) === place)
      ? true
      : workspace.files.realPath(place) === real;
  return pluginsAround(workspace, folder).some(({ root, declarations }) => {
    const own = declarations.filter(({ manifest }) => manifest.home === home);
    if (root === folder) return own.some(isEntry);
    // What a manifest that does not parse lists is unknown.
    return own.some((each) => each.manifest.error ?? searchedBy(each, own).some(reaches));
  });
}

export function* leftOut(workspace: Workspace, manifest: Manifest): Generator<Fault> {
  const { home } = manifest;
  if (home !== CLAUDE_FOLDER && home !== CODEX_FOLDER) return;
  const listed = declarationsOf(manifest)
    .flatMap((each) => [
      ...listedBy(each, "skills").filter(({ path }) => path !== each.root),
      ...(isEntry(each) ? [{ path: each.root, keys: [...each.keys, "source"] }] : []),
    ])
    .filter(({ path }) => path !== manifest.root && isInside(manifest.root, path))
    .filter(({ path }) => isSkill(workspace, path));
  for (const siblings of groupBy(listed, ({ path }) => dirname(path))) {
    const parent = dirname(siblings[0].path);
    const paths = new Set(siblings.map(({ path }) => path));
    const missing = listOrNone(workspace.files, parent)
      .filter(({ name, link }) => !link && !/^[._]|^templates?$/.test(name))
      .map(({ name }) => join(parent, name))
      .filter((path) => !paths.has(path) && isSkill(workspace, path))
      .filter((path) => !workspace.isExcluded(path) && !isUnknowable(workspace, path))
      .filter((path) => !isOffered(workspace, home, path));
    // A list that leaves out most of a folder is a choice.
    if (missing.length > paths.size) continue;
    for (const path of missing) {
      const shown = relativePath(manifest.root, path);
      yield {
        path,
        at: locate(manifest, (siblings.findLast((each) => each.path < path) ?? siblings[0]).keys),
        about: `leaves out ${shown}`,
        message: `The skill ${shown} is not listed with its siblings, so ${home === CODEX_FOLDER ? "Codex" : "Claude Code"} does not load it from a plugin.`,
        help: "List it as they are. If it is not meant to ship, move it out of their folder.",
      };
    }
  }
}

/** What follows a `+` tells builds of one version apart. */
const versionOf = ({ fields: { version } }: Declaration): string | undefined =>
  typeof version === "string" ? version.replace(/^v|\+.*/g, "") : undefined;

export function* otherVersion(workspace: Workspace, declaration: Declaration): Generator<Fault> {
  const { manifest, root, keys, fields } = declaration;
  if (!versionOf(declaration)) return;
  const files = (pluginAt(workspace, root)?.declarations ?? []).filter(
    (each) => !isEntry(each) && versionOf(each) && each.fields.name === fields.name,
  );
  const ofSameHost = files.find((each) => each.manifest.home === manifest.home);
  const first = (isEntry(declaration) && ofSameHost) || files[0];
  if (!first || versionOf(first) === versionOf(declaration)) return;
  const { path } = first.manifest.source;
  const isOverruled = first === ofSameHost && manifest.home === CLAUDE_FOLDER;
  yield {
    path,
    at: locate(manifest, [...keys, "version"]),
    about: `version of ${String(fields.name)}`,
    message: `The plugin ${quote(String(fields.name))} is at version ${quote(String(fields.version))} here, and at ${quote(String(first.fields.version))} in ${workspace.show(path)}.`,
    help: isOverruled
      ? "Make them equal, or remove this one: Claude Code goes by plugin.json."
      : "Make them equal.",
    related: [{ at: locate(first.manifest, ["version"]), message: "the other version" }],
  };
}
