/** What depends on a file from outside its own skill: links to it, projects that name it, pins that it enforces, and the skills of its plugin. */
import { basename, dirname, join } from "#path";
import { isInside, relativePath } from "../files/files.js";
import {
  discover,
  nameOf,
  peekName,
  projectsIn,
  skillAround,
  type Found,
  type SkillRef,
} from "./discovery.js";
import { manifestAt, manifestPlace, PLUGIN_FILE } from "./manifests.js";
import { declarationsOf, listedBy, placesOf, pluginAt, pluginsAround } from "./plugins.js";
import { perKey } from "../text/per-key.js";
import type { Project } from "./project.js";
import { Skill } from "./skill.js";
import type { Workspace } from "./workspace.js";

/** Each answer needs a walk of the whole repository. */
const survey = (workspace: Workspace, path: string): Found =>
  discover(workspace, workspace.gitRootOf(dirname(path)) ?? workspace.cwd);

/** A pins folder, a shared source or an extended file need not be under the folder of the project that names it. */
export function projectsAround(workspace: Workspace, path: string): Project[] {
  const { skills, configs } = survey(workspace, path);
  const ofSkills = skills.map((skill) => workspace.projectOf(skill.folder));
  return /\.ya?ml$/i.test(path) ? [...ofSkills, ...projectsIn(workspace, configs)] : ofSkills;
}

/** The projects that extend a YAML file outside any skill. */
export const extendersOf = (workspace: Workspace, path: string): Project[] =>
  /\.ya?ml$/i.test(path) && (workspace.isExcluded(dirname(path)) || !skillAround(workspace, path))
    ? projectsAround(workspace, path).filter((project) => project.extendsFile(path))
    : [];

/** The other paths that links give to a file. */
export function aliasesOf(workspace: Workspace, path: string): string[] {
  const { files } = workspace;
  const real = files.realPath(path);
  return survey(workspace, path).links.flatMap((link) => {
    const target = files.realPath(link);
    const isLoop = isInside(target, files.realPath(dirname(link)));
    return link !== path && !isLoop && isInside(target, real)
      ? [join(link, relativePath(target, real))]
      : [];
  });
}

const enforcersOf = perKey(
  (workspace: Workspace, ref: SkillRef) => new Skill(workspace, ref).enforcers,
);

export const skillsEnforcedBy = (workspace: Workspace, path: string): SkillRef[] =>
  survey(workspace, path).skills.filter((ref) => enforcersOf(workspace, ref).includes(path));

const skillsUnder = (workspace: Workspace, folder: string): SkillRef[] =>
  workspace.files.kind(folder) === "folder" ? discover(workspace, folder).skills : [];

/** The skills that a manifest names the plugin of, or gives to a host. It may have been deleted. */
export function skillsDeclaredBy(workspace: Workspace, path: string): SkillRef[] {
  const place = manifestPlace(path);
  if (!place) return [];
  const manifest = manifestAt(workspace.projectOf(place.root), path);
  const declarations = manifest ? declarationsOf(manifest) : [];
  const listed = declarations.flatMap((each) => listedBy(each, "skills")).map((it) => it.path);
  // An entry adds only its list to a plugin that has a manifest of its own.
  const roots =
    basename(path) === PLUGIN_FILE
      ? [place.root]
      : declarations
          .map(({ root }) => root)
          .filter((root) =>
            pluginAt(workspace, root)?.declarations.every(({ keys }) => keys.length),
          );
  const single = roots.filter((root) => workspace.files.kind(join(root, "SKILL.md")));
  return [...new Set([...listed, ...single, ...roots.map((root) => join(root, "skills"))])]
    .filter((folder) => isInside(place.root, folder))
    .flatMap((folder) => skillsUnder(workspace, folder));
}

const markdownOf = perKey((workspace: Workspace, ref: SkillRef): string => {
  const skill = new Skill(workspace, ref);
  return skill.markdownPaths.map((file) => skill.text(file)).join("\n");
});

/** The skills that name a plugin's shared file, or call its command or agent, or share that command's name. */
export function skillsUsing(workspace: Workspace, path: string): SkillRef[] {
  if (workspace.isExcluded(path)) return [];
  const [plugin] = pluginsAround(workspace, dirname(path));
  if (!plugin || skillAround(workspace, path)) return [];
  const isAmong = (kind: "agents" | "commands"): boolean =>
    path.endsWith(".md") && placesOf(plugin, kind).some((place) => isInside(place, path));
  const says = (ref: SkillRef, text: string): boolean => markdownOf(workspace, ref).includes(text);
  const stem = basename(path, ".md");
  const own = skillsUnder(workspace, plugin.root).filter(
    (ref) =>
      says(ref, `/${relativePath(plugin.root, path)}`) ||
      (isAmong("commands") && [nameOf(ref), peekName(workspace, ref)].includes(stem)),
  );
  if (!isAmong("commands") && !isAmong("agents")) return own;
  // An agent goes by the name in its frontmatter, which the change may have taken away.
  const calls = isAmong("agents") ? plugin.names.map((name) => `${name}:`) : [`:${stem}`];
  const { skills } = survey(workspace, path);
  return [...own, ...skills.filter((ref) => calls.some((call) => says(ref, call)))];
}
