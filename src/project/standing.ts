/** What the rest of a repository says about one SKILL.md. Each answer may need a walk, made once. */
import { basename, dirname } from "#path";
import { frontmatterText } from "../document/metadata.js";
import { isSameFile, relativePath } from "../files/files.js";
import { discover, enclosingSkill, type Found } from "./discovery.js";
import { isFixture } from "./fixtures.js";
import type { Project } from "./project.js";
import type { Skill } from "./skill.js";

const survey = ({ workspace, project }: Skill): Found =>
  discover(workspace, workspace.gitRootOf(project.root) ?? workspace.searchRootOf(project));

const foldersAbove = ({ root }: Project, folder: string): string[] =>
  relativePath(root, dirname(folder)).split("/");

/** Whether a link of this name leads to the skill, as `.agents/skills/NAME` may. */
export function isLinkedAs(skill: Skill, name: string): boolean {
  const { files } = skill.workspace;
  return survey(skill).links.some(
    (link) => basename(link).normalize("NFKC") === name && isSameFile(files, link, skill.folder),
  );
}

/** Whether it lies apart from the folders, such as `skills` or `core-skills`, in which its repository keeps the others. */
export function isStray(skill: Skill): boolean {
  const { project, folder, pinsFile } = skill;
  const isShelved = (each: string): boolean =>
    foldersAbove(project, each).some((name) => /\bskills$/.test(name));
  if (pinsFile || folder === project.root || isShelved(folder)) return false;
  // A fixture is linted only when it is asked for.
  if (isFixture(skill.workspace, folder)) return false;
  const { skills } = survey(skill);
  return skills.filter((each) => isShelved(each.folder)).length > skills.length / 2;
}

/** Whether it is a form for new skills: under a `templates` folder, with a blank for its name. */
export function isTemplate({ project, folder, main }: Skill): boolean {
  if (
    !main?.frontmatter ||
    !/(?:^|\/)_?templates?(?:\/|$)/.test(relativePath(project.root, folder))
  )
    return false;
  const name = frontmatterText(main, "name")?.value ?? main.slice(main.frontmatter.yaml);
  return /^(?:name: *)?[[{<]/m.test(name);
}

/** A SKILL.md that does not even try for frontmatter is a page or a fragment, if it is not where a skill would be. */
export function isFragment(skill: Skill): boolean {
  const { main, workspace, folder, project, pinsFile } = skill;
  if (!main || pinsFile || main.frontmatter || main.text.startsWith("---")) return false;
  if (folder === project.root) return survey(skill).skills.length > 1;
  const outer = enclosingSkill(workspace, folder);
  return (outer !== undefined && outer !== project.root) || isStray(skill);
}
