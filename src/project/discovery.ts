/** Finds the skills under a folder, and the pins files that have none. */
import { basename, dirname, join } from "#path";
import { findFrontmatter } from "../document/frontmatter.js";
import {
  ancestors,
  child,
  isInside,
  listOrNone,
  relativePath,
  type Entry,
} from "../files/files.js";
import { walk } from "../files/walk.js";
import { MAIN_FILE } from "../pins/load.js";
import { anyOf, sequence } from "../text/regex.js";
import { Source } from "../text/source.js";
import { isSkippedSkill } from "./fixtures.js";
import { looksLikePins, isPinsName } from "./pins-file.js";
import type { Project } from "./project.js";
import { orUnreadable, readText } from "./reading.js";
import { CONFIG_NAMES, type Workspace } from "./workspace.js";

/** A skill that has been found, and not yet read. */
export interface SkillRef {
  readonly folder: string;
  /** SKILL.md, or that name in the wrong case. */
  readonly main: string;
}

/** The folder's name, which findings and skillpin.yaml know a skill by. */
export const nameOf = (ref: SkillRef): string => basename(ref.folder).normalize();

export interface Found {
  readonly skills: SkillRef[];
  /** Pins files with no skill beside them. */
  readonly orphans: string[];
  readonly unlistable: { path: string; cause: string }[];
  /** Every symbolic link on the way. */
  readonly links: string[];
  /** Every skillpin.yaml on the way. */
  readonly configs: string[];
}

const NAME_KEY = /^["']?name["']?[ \t]*:\s+/;
const BLOCK_MARK = /(?:[|>][-+]?\s+)?/;
const QUOTED_OR_PLAIN = anyOf(/"(.*?)"/, /'(.*?)'/, /([^\s#].*?)/);
const COMMENT_TO_END = /(?:[ \t]+#.*)?[ \t]*$/;
/** `name: "release" # a comment` */
const NAME_LINE = sequence([NAME_KEY, BLOCK_MARK, QUOTED_OR_PLAIN, COMMENT_TO_END], "m");

/** The frontmatter's `name`, without parsing the file. Undefined for a file with no frontmatter that names it. */
export function peekName(workspace: Workspace, { folder, main }: SkillRef): string | undefined {
  const { files } = workspace;
  const path = child(folder, main);
  const saved = orUnreadable(() =>
    readText(files, path, [files.realPath(folder), ...workspace.projectOf(folder).readableRoots]),
  );
  return typeof saved === "string" ? peekNameIn(new Source(path, saved)) : undefined;
}

export function peekNameIn(source: Source): string | undefined {
  const block = findFrontmatter(source.text);
  const written = block && NAME_LINE.exec(source.slice(block.yaml));
  return written?.slice(1).find(Boolean)?.normalize("NFKC");
}

const listing = (workspace: Workspace, folder: string): readonly Entry[] =>
  listOrNone(workspace.files, folder);

const holdsMain = (entries: readonly Entry[]): boolean =>
  entries.some((entry) => entry.name === MAIN_FILE && entry.kind !== "folder");

/** The folders above this one, up to the repository's root. */
function* foldersAbove(workspace: Workspace, folder: string): Generator<string> {
  const gitRoot = workspace.gitRootOf(folder);
  for (const each of ancestors(folder)) {
    if (each !== folder) yield each;
    if (each === gitRoot) return;
  }
}

const enclosing = new WeakMap<Workspace, Map<string, string | undefined>>();

/** The nearest skill folder above `folder`. */
export function enclosingSkill(workspace: Workspace, folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent === folder || workspace.gitRootOf(folder) === folder) return undefined;
  const known = enclosing.get(workspace) ?? new Map<string, string | undefined>();
  if (!known.has(parent)) {
    const isSkill =
      workspace.files.kind(join(parent, MAIN_FILE)) === "file" &&
      holdsMain(listing(workspace, parent));
    enclosing.set(workspace, known);
    known.set(parent, isSkill ? parent : enclosingSkill(workspace, parent));
  }
  return known.get(parent);
}

/** A file named `skill.md` is often a page about skills, so it counts only when all else says that it is one. */
export function skillIn(
  workspace: Workspace,
  folder: string,
  entries = listing(workspace, folder),
): SkillRef | undefined {
  if (holdsMain(entries)) return { folder, main: MAIN_FILE };
  const main = entries.find(
    (entry) => entry.kind === "file" && entry.name.toLowerCase() === "skill.md",
  )?.name;
  if (
    main === undefined ||
    peekName(workspace, { folder, main }) !== basename(folder).normalize("NFKC")
  )
    return undefined;
  return enclosingSkill(workspace, folder) === undefined ? { folder, main } : undefined;
}

/** The skill that a path belongs to. The path need not exist. */
export function skillAround(workspace: Workspace, path: string): SkillRef | undefined {
  const start = workspace.files.kind(path) === "folder" ? path : dirname(path);
  for (const folder of [start, ...foldersAbove(workspace, start)]) {
    const skill = skillIn(workspace, folder);
    if (skill) return skill;
  }
  return undefined;
}

/** Other tools have an invariants.yaml too, so one counts only if it holds pins or sits where a skill would. */
export function orphansIn(
  workspace: Workspace,
  folder: string,
  entries = listing(workspace, folder),
): string[] {
  const paths = entries
    .filter((entry) => entry.kind === "file" && isPinsName(entry.name))
    .map((entry) => join(folder, entry.name));
  if (paths.length === 0) return [];
  const project = workspace.projectOf(folder);
  if (folder === project.pinsFolder) return [];
  return paths.filter(
    (path) =>
      !workspace.isExcluded(path) &&
      (basename(dirname(folder)) === "skills" ||
        looksLikePins(workspace.files, path, project.readableRoots)),
  );
}

/** Of the paths that lead to one skill, it goes by one that a skillpin.yaml governs, and then by its real one. */
export function claimOf(workspace: Workspace, folder: string): number {
  return (
    (workspace.projectOf(folder).configPath === undefined ? 0 : 2) +
    Number(workspace.files.realPath(folder) === folder)
  );
}

/** The walk passes over a link to a folder that it has seen, and with it the project that the link is in. */
function byBestPath(workspace: Workspace, skill: SkillRef, links: readonly string[]): SkillRef {
  if (workspace.projectOf(skill.folder).configPath !== undefined) return skill;
  const real = workspace.files.realPath(skill.folder);
  for (const link of links) {
    const target = workspace.files.realPath(link);
    if (isInside(target, real) && !isInside(target, workspace.files.realPath(dirname(link))))
      return { ...skill, folder: join(link, relativePath(target, real)) };
  }
  return skill;
}

export function discover(workspace: Workspace, root: string): Found {
  const found: Found = { skills: [], orphans: [], unlistable: [], links: [], configs: [] };
  // An exclude is tested on skills too, since a later `!` pattern may bring back one inside an excluded folder.
  const enters = (path: string): boolean =>
    !workspace.isExcluded(path) || workspace.projectOf(dirname(path)).keepsSomeExcluded;
  const governedLinks: string[] = [];
  for (const { path, entries, error } of walk(workspace.files, root, enters)) {
    for (const { name, kind, link } of entries) {
      if (kind === "file" && CONFIG_NAMES.includes(name)) found.configs.push(join(path, name));
      if (link) found.links.push(join(path, name));
      if (
        link &&
        kind === "folder" &&
        workspace.projectOf(path).configPath !== undefined &&
        enters(join(path, name))
      )
        governedLinks.push(join(path, name));
    }
    if (error !== undefined) found.unlistable.push({ path, cause: error });
    const skill = skillIn(workspace, path, entries);
    if (!skill)
      found.orphans.push(
        ...(holdsMain(listing(workspace, path)) ? [] : orphansIn(workspace, path, entries)),
      );
    else if (!workspace.isExcluded(child(path, skill.main))) found.skills.push(skill);
  }
  return governedLinks.length === 0
    ? found
    : {
        ...found,
        skills: found.skills.map((skill) => byBestPath(workspace, skill, governedLinks)),
      };
}

/** The projects of the skillpin.yaml files that were found, but for the excluded. */
export const projectsIn = (workspace: Workspace, configs: readonly string[]): Project[] =>
  configs
    .filter((path) => !workspace.isExcluded(dirname(path)))
    .map((path) => workspace.projectOf(dirname(path)));

const byProject = new WeakMap<Project, SkillRef[]>();

/** Every skill of a project, whichever were selected, but for its fixtures. */
export const skillsOf = (workspace: Workspace, project: Project): readonly SkillRef[] =>
  skillsAndFixturesOf(workspace, project).filter((ref) => !isSkippedSkill(workspace, ref));

export function skillsAndFixturesOf(workspace: Workspace, project: Project): readonly SkillRef[] {
  let skills = byProject.get(project);
  if (!skills)
    byProject.set(
      project,
      (skills = discover(workspace, workspace.searchRootOf(project)).skills.filter(
        ({ folder }) => workspace.projectOf(folder) === project,
      )),
    );
  return skills;
}
