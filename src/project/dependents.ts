/** What depends on a file from outside its own skill: links to it, projects that name it, and pins that it enforces. */
import { dirname, join } from "#path";
import { isInside, relativePath } from "../files/files.js";
import { discover, type Found, type SkillRef } from "./discovery.js";
import { perKey } from "../text/per-key.js";
import type { Project } from "./project.js";
import { Skill } from "./skill.js";
import type { Workspace } from "./workspace.js";

/** Each answer needs a walk of the whole repository. */
const survey = (workspace: Workspace, path: string): Found =>
  discover(workspace, workspace.gitRootOf(dirname(path)) ?? workspace.cwd);

/** A pins folder or a shared source need not be under the folder of the project that names it. */
export const projectsAround = (workspace: Workspace, path: string): Project[] =>
  survey(workspace, path).skills.map((skill) => workspace.projectOf(skill.folder));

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
