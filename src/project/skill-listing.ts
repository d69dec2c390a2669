/** The files of a skill, by their paths from its folder. */
import { dirname, join } from "#path";
import { child, relativePath, type Files } from "../files/files.js";
import { walk } from "../files/walk.js";
import { MAIN_FILE } from "../pins/load.js";
import { ACCEPTED_NAME, APPROVALS_FOLDER } from "./accepted.js";
import type { SkillRef } from "./discovery.js";
import { isPinsName } from "./pins-file.js";
import type { Project } from "./project.js";

export interface Listing {
  /** All that a pin can name. */
  readonly paths: readonly string[];
  /** Those that are linted as this skill's: not excluded, and not of a skill inside it. */
  readonly own: readonly string[];
}

/** The walk gives a folder one name, but a glob may know it by a link's. */
function pathsThrough(
  files: Files,
  folder: string,
  link: string,
  paths: readonly string[],
): string[] {
  const target = `${relativePath(files.realPath(folder), files.realPath(join(folder, link)))}/`;
  return paths
    .filter((path) => path.startsWith(target))
    .map((path) => `${link}/${path.slice(target.length)}`);
}

export function listSkill(project: Project, ref: SkillRef, pinsPath: string | undefined): Listing {
  const { files, configPath, configPaths } = project;
  const settings = configPath === undefined ? [] : [...configPaths, pinsPath];
  const paths: string[] = [];
  const own: string[] = [];
  const nested = new Set<string>();
  const linkedFolders: string[] = [];
  for (const { path, entries } of walk(files, ref.folder)) {
    const isTop = path === ref.folder;
    if (!isTop && (nested.has(dirname(path)) || entries.some(({ name }) => name === MAIN_FILE)))
      nested.add(path);
    const prefix = isTop ? "" : `${relativePath(ref.folder, path)}/`;
    for (const { name, kind, link } of entries) {
      if (kind === "folder" && link) linkedFolders.push(prefix + name);
      if (kind === "folder" || (kind === "other" && !link)) continue;
      // They quote the skill, so they could meet a pin or mention a file.
      if (name === ACCEPTED_NAME || prefix === `${APPROVALS_FOLDER}/`) continue;
      if ((isTop && isPinsName(name)) || settings.includes(child(path, name))) continue;
      const file = isTop && name === ref.main ? MAIN_FILE : (prefix + name).normalize();
      paths.push(file);
      if (!nested.has(path) && !project.excludes(child(path, name))) own.push(file);
    }
  }
  const aliases = linkedFolders.flatMap((link) => pathsThrough(files, ref.folder, link, paths));
  return { paths: paths.concat(aliases), own };
}
