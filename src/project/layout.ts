/** Which hosts load a skill, and which cut it, when skillpin.yaml does not say. */
import { basename, dirname, join } from "#path";
import { ancestors, child, isInside, listOrNone, relativePath } from "../files/files.js";
import { walk } from "../files/walk.js";
import type { Host } from "./config.js";
import { isFixture } from "./fixtures.js";
import { CLAUDE_FOLDER, MANIFEST_FOLDER, manifestAt, PLUGIN_FILE } from "./manifests.js";
import { perKey } from "../text/per-key.js";
import type { Project } from "./project.js";
import type { Workspace } from "./workspace.js";

export const CODEX_FOLDERS = [".agents", ".codex"];
const OTHER_HOST_FOLDERS = [".claude", ".gemini", ".cursor"];
export const HOST_FOLDERS = [...CODEX_FOLDERS, ...OTHER_HOST_FOLDERS, ".github"];
/** As deep as `plugins/group/name`. The hook cannot wait for a walk of a whole repository. */
const PLUGIN_DEPTH = 3;

export function isAgentPlugin(project: Project, folder: string): boolean {
  const manifest = manifestAt(project, child(folder, PLUGIN_FILE));
  return manifest?.home === "" && String(manifest.fields.$schema).includes("//agent-plugins.org");
}

// Every skill asks about the folders above it, which may list thousands of others.
const manifestsIn = perKey((project: Project, folder: string) => {
  const names = listOrNone(project.files, folder)
    .map(({ name }) => name)
    .filter((name) => MANIFEST_FOLDER.test(name));
  return isAgentPlugin(project, folder) ? [...names, PLUGIN_FILE] : names;
});

/** The real paths of what an Agent Plugin loads, which is only the direct children of its `skills`. */
const agentPluginSkillsIn = perKey((project: Project, folder: string) => {
  const { files } = project;
  const skills = child(folder, "skills");
  const entries = isAgentPlugin(project, folder) ? listOrNone(files, skills) : [];
  return new Set(entries.map(({ name }) => files.realPath(child(skills, name))));
});

const manifestsOf = perKey((workspace: Workspace, project: Project) => {
  const root = workspace.searchRootOf(project);
  const enters = (path: string): boolean =>
    relativePath(root, path).split("/").length <= PLUGIN_DEPTH && !workspace.isExcluded(path);
  const manifests = [...walk(workspace.files, root, enters)].flatMap(({ path }) => {
    const found = manifestsIn(project, path);
    return found.length > 0 && isFixture(workspace, path) ? [] : found;
  });
  return [...new Set(manifests)];
});

/** The real paths of Codex's folders of skills, and of all that is linked into them. */
const codexTargetsOf = perKey(({ files }: Workspace, { root }: Project) =>
  CODEX_FOLDERS.flatMap((name) => {
    const folder = join(root, name, "skills");
    const links = listOrNone(files, folder).filter(({ link }) => link);
    return [folder, ...links.map((link) => child(folder, link.name))].map((path) =>
      files.realPath(path),
    );
  }),
);

/** The folder, and those above it as far as its repository's root. */
export const foldersUpFrom = perKey((workspace: Workspace, folder: string): readonly string[] => {
  const parent = dirname(folder);
  const isTop = parent === folder || workspace.gitRootOf(folder) === folder;
  return isTop ? [folder] : [folder, ...foldersUpFrom(workspace, parent)];
});

/** The nearest folder above a skill that is one host's own. Above the project, only one such as `~/.claude/skills` counts. */
function hostFolderOf(project: Project, folder: string): string | undefined {
  for (const each of ancestors(folder)) {
    const above = dirname(each);
    const name = basename(above);
    if (!CODEX_FOLDERS.includes(name) && !OTHER_HOST_FOLDERS.includes(name)) continue;
    if (isInside(project.root, above) || basename(each) === "skills") return name;
  }
  return undefined;
}

function isHiddenFromCodex(workspace: Workspace, project: Project, folder: string): boolean {
  const real = workspace.files.realPath(folder);
  if (codexTargetsOf(workspace, project).some((target) => isInside(target, real))) return false;
  // A skill that is linked into `.claude/skills` is judged by where it is kept.
  const hostFolder = hostFolderOf(project, real);
  if (hostFolder !== undefined) return !CODEX_FOLDERS.includes(hostFolder);
  // With neither a repository nor a skillpin.yaml, the root is only where the command was run.
  const hasRoot = (project.configPath ?? workspace.gitRootOf(folder)) !== undefined;
  const manifests = [
    ...foldersUpFrom(workspace, folder).flatMap((each) => manifestsIn(project, each)),
    ...(hasRoot ? manifestsOf(workspace, project) : []),
  ];
  return manifests.length > 0 && manifests.every((name) => name === CLAUDE_FOLDER);
}

export function layoutHostsOf(workspace: Workspace, folder: string): readonly Host[] {
  const project = workspace.projectOf(folder);
  return project.config.hosts === undefined && isHiddenFromCodex(workspace, project, folder)
    ? project.hosts.filter((host) => host !== "codex")
    : project.hosts;
}

function isOfAgentPlugin(workspace: Workspace, project: Project, folder: string): boolean {
  const real = workspace.files.realPath(folder);
  const loadsIt = (each: string): boolean => agentPluginSkillsIn(project, each).has(real);
  return [folder, real].some((path) => foldersUpFrom(workspace, path).some(loadsIt));
}

/** The hosts whose cuts apply to a skill. Codex cuts only in an Agent Plugin, so elsewhere it must be named. */
export function cuttingHostsOf(workspace: Workspace, folder: string): readonly Host[] {
  const project = workspace.projectOf(folder);
  return project.config.hosts === undefined && !isOfAgentPlugin(workspace, project, folder)
    ? project.hosts.filter((host) => host !== "codex")
    : project.hosts;
}
