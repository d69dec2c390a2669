/** Finds the skills under a folder, and the pins files that have none. */
import { basename, dirname, join } from "#path";
import { findFrontmatter } from "../document/frontmatter.js";
import { child, isInside, listOrNone, relativePath, type Entry } from "../files/files.js";
import { walk } from "../files/walk.js";
import { MAIN_FILE } from "../pins/load.js";
import { anyOf, sequence } from "../text/regex.js";
import { Source } from "../text/source.js";
import { isSkippedSkill } from "./fixtures.js";
import { foldersUpFrom } from "./layout.js";
import { manifestPlace } from "./manifests.js";
import { perKey } from "../text/per-key.js";
import { looksLikePins, isPinsName } from "./pins-file.js";
import type { Project } from "./project.js";
import { textOrNone } from "./reading.js";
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
  /** Every file that is named and placed as a manifest is. */
  readonly manifests: string[];
  /** Every markdown file that lies directly in a `skills` folder. */
  readonly flat: string[];
}

const NAME_KEY = /^["']?name["']?[ \t]*:\s+/;
const BLOCK_MARK = /(?:[|>][-+]?\s+)?/;
const QUOTED_OR_PLAIN = anyOf(/"(.*?)"/, /'(.*?)'/, /([^\s#].*?)/);
const COMMENT_TO_END = /(?:[ \t]+#.*)?[ \t]*$/;
/** `name: "release" # a comment` */
const NAME_LINE = sequence([NAME_KEY, BLOCK_MARK, QUOTED_OR_PLAIN, COMMENT_TO_END], "m");

/** The frontmatter's `name`, without parsing the file. Undefined for a file with no frontmatter that names it. */
export function peekName(workspace: Workspace, { folder, main }: SkillRef): string | undefined {
  const path = child(folder, main);
  const saved = textOrNone(workspace.files, path, workspace.projectOf(folder).rootsWith(folder));
  return saved === undefined ? undefined : peekNameIn(new Source(path, saved));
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

const skillAtOrAbove = perKey((workspace: Workspace, folder: string): string | undefined =>
  workspace.files.kind(child(folder, MAIN_FILE)) === "file" && holdsMain(listing(workspace, folder))
    ? folder
    : enclosingSkill(workspace, folder),
);

/** The nearest skill folder above `folder`. */
export function enclosingSkill(workspace: Workspace, folder: string): string | undefined {
  const [, parent] = foldersUpFrom(workspace, folder);
  return parent === undefined ? undefined : skillAtOrAbove(workspace, parent);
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
  for (const folder of foldersUpFrom(workspace, start)) {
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

const isGoverned = (workspace: Workspace, folder: string): boolean =>
  workspace.projectOf(folder).configPath !== undefined;

/** Of the paths that lead to one skill, it goes by one that a skillpin.yaml governs, and then by its real one. */
export const claimOf = (workspace: Workspace, folder: string): number =>
  (isGoverned(workspace, folder) ? 2 : 0) + Number(workspace.files.realPath(folder) === folder);

/** The walk passes over a link to a folder that it has seen, and with it the project that the link is in. */
function byBestPath(workspace: Workspace, skill: SkillRef, links: readonly string[]): SkillRef {
  if (links.length === 0 || isGoverned(workspace, skill.folder)) return skill;
  const real = workspace.files.realPath(skill.folder);
  for (const link of links) {
    const target = workspace.files.realPath(link);
    if (isInside(target, real) && !isInside(target, workspace.files.realPath(dirname(link))))
      return { ...skill, folder: join(link, relativePath(target, real)) };
  }
  return skill;
}

function search(workspace: Workspace, root: string): Found {
  const found: Found = {
    skills: [],
    orphans: [],
    unlistable: [],
    links: [],
    configs: [],
    manifests: [],
    flat: [],
  };
  // An exclude is tested on skills too, since a later `!` pattern may bring back one inside an excluded folder.
  const enters = (path: string): boolean =>
    !workspace.isExcluded(path) || workspace.projectOf(dirname(path)).keepsSomeExcluded;
  const governedLinks: string[] = [];
  for (const { path, entries, error } of walk(workspace.files, root, enters)) {
    for (const { name, kind, link } of entries) {
      if (kind === "file" && CONFIG_NAMES.includes(name)) found.configs.push(join(path, name));
      if (name.endsWith(".json") && manifestPlace(child(path, name)))
        found.manifests.push(child(path, name));
      if (name.endsWith(".md") && path.endsWith("skills")) found.flat.push(child(path, name));
      if (!link) continue;
      const inner = child(path, name);
      found.links.push(inner);
      if (kind === "folder" && isGoverned(workspace, path) && enters(inner))
        governedLinks.push(inner);
    }
    if (error !== undefined) found.unlistable.push({ path, cause: error });
    const skill = skillIn(workspace, path, entries);
    if (skill && !workspace.isExcluded(child(path, skill.main))) found.skills.push(skill);
    // Git may ignore a SKILL.md that is there.
    if (!skill && !holdsMain(listing(workspace, path)))
      found.orphans.push(...orphansIn(workspace, path, entries));
  }
  const skills = found.skills.map((skill) => byBestPath(workspace, skill, governedLinks));
  return { ...found, skills };
}

/** All that is under a folder. Each is searched once in a run, so callers share the lists. */
export const discover = perKey(search);

/** The projects of the skillpin.yaml files that were found, but for the excluded. */
export const projectsIn = (workspace: Workspace, configs: readonly string[]): Project[] =>
  configs
    .filter((path) => !workspace.isExcluded(dirname(path)))
    .map((path) => workspace.projectOf(dirname(path)));

export const skillsAndFixturesOf = perKey(
  (workspace: Workspace, project: Project): readonly SkillRef[] =>
    discover(workspace, workspace.searchRootOf(project)).skills.filter(
      ({ folder }) => workspace.projectOf(folder) === project,
    ),
);

/** Every skill of a project, whichever were selected, but for its fixtures. */
export const skillsOf = perKey((workspace: Workspace, project: Project): readonly SkillRef[] =>
  skillsAndFixturesOf(workspace, project).filter((ref) => !isSkippedSkill(workspace, ref)),
);
