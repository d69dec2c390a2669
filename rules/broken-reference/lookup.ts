/** Finds where a written path leads. */
import { basename, dirname, join } from "#path";
import type { Document, Skill } from "../../src/engine/rule.js";
import { ancestors, findExactly, isInside, type Entry, type Files } from "../../src/files/files.js";

export const BUNDLED_FOLDERS = ["references", "scripts", "assets"];

/** `.env`, `.venv/bin/python`, `node_modules/` */
export const INSTALLED = /(?:^|\/)(?:\.\w|venv\b|node_modules\b)/;

export const fold = (name: string): string => name.normalize().toLowerCase();

function entriesOf(files: Files, folder: string): readonly Entry[] | undefined {
  try {
    return files.list(folder);
  } catch {
    return undefined;
  }
}

export function isInProject({ project, folder }: Skill, path: string): boolean {
  return [folder, project.root, ...project.readableRoots].some((root) => isInside(root, path));
}

/** The folders that an author may count a path from, nearest first: the file's own, and each above it in the project. */
export function basesOf(document: Document, skill: Skill): string[] {
  const bases = [...ancestors(dirname(document.path))].filter((folder) =>
    isInProject(skill, folder),
  );
  const real = skill.workspace.files.realPath(document.path);
  // A linked file or skill was written for the place where it really is.
  return real === document.path
    ? bases
    : [...bases, ...[...ancestors(dirname(real))].filter((folder) => isInProject(skill, folder))];
}

/** The path as the disk spells it, when only letter case differs. */
export function respell(files: Files, folder: string, path: string): string | undefined {
  const names: string[] = [];
  for (const name of path.split("/")) {
    const entries = /^\.{0,2}$/.test(name)
      ? [{ name }]
      : (entriesOf(files, join(folder, ...names)) ?? []);
    const entry =
      entries.find((each) => each.name === name) ??
      entries.find((each) => fold(each.name) === fold(name));
    if (!entry) return undefined;
    names.push(entry.name);
  }
  return findExactly(files, folder, names.join("/")) && names.join("/");
}

/** Whether absence proves nothing: the path leaves the project, is made by a build, or passes a folder that cannot be listed or a submodule that is not there. */
export function isUnknowable(skill: Skill, folder: string, path: string): boolean {
  const { files } = skill.workspace;
  const target = join(folder, path);
  if (!isInProject(skill, target)) return true;
  const deepest = [...ancestors(dirname(target))].find((each) => files.kind(each) === "folder");
  if (deepest !== undefined && !entriesOf(files, deepest)) return true;
  if (files.isInAbsentSubmodule?.(target)) return true;
  return files.isIgnored(target) && !files.isIgnored(skill.mainPath);
}

export function siblingsOf(skill: Skill): string[] {
  const parent = dirname(skill.folder);
  if (!isInProject(skill, parent)) return [];
  return (entriesOf(skill.workspace.files, parent) ?? [])
    .filter(({ name, kind }) => kind === "folder" && name !== basename(skill.folder))
    .map(({ name }) => join(parent, name));
}
