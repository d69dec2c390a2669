/** The file that a dead path most likely means. A wrong guess sends the model to the wrong text, so doubt gives nothing. */
import { join } from "#path";
import type { Skill } from "../../src/engine/rule.js";
import { ancestors, findExactly, isInside, relativePath } from "../../src/files/files.js";
import { BUNDLED_FOLDERS, fold, isInProject } from "./lookup.js";
import { skillsNamed } from "./other-skills.js";

/** Many folders have these, so the name says nothing of which was meant. */
const COMMON_NAME = /^(?:skill|readme|index)\.md$/i;

const partsOf = (path: string): string[] =>
  path.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));

/** The folders that set a path apart: not `references` or `reference`, which any skill may have. */
const tellingFolders = (parts: readonly string[]): string[] =>
  parts
    .slice(0, -1)
    .map(fold)
    .filter((part) => !BUNDLED_FOLDERS.some((name) => name === part || name === `${part}s`));

function sharedTail(a: readonly string[], b: readonly string[]): readonly string[] {
  const differs = a.findLastIndex(
    (part, i) => fold(part) !== fold(b[b.length - a.length + i] ?? ""),
  );
  return a.slice(differs + 1);
}

/** `references/gcp/setup.md` is only a namesake of `references/aws/setup.md`, and so is this skill's `TASKS.md` of another's. */
function ownFiles(skill: Skill, target: string, written: readonly string[]): string[] {
  const staysInside = isInside(skill.folder, target);
  const wanted = tellingFolders(partsOf(relativePath(skill.folder, target)));
  const fits = (file: string): boolean => {
    const parts = partsOf(file);
    const tail = sharedTail(written, [skill.name, ...parts]);
    if (tail.length === 0) return false;
    if (tail.length === written.length && (tail.length > 1 || !staysInside)) return true;
    if (!staysInside) return false;
    if (tellingFolders(tail).length > 0) return true;
    const folders = tellingFolders(parts);
    return !COMMON_NAME.test(parts.at(-1) ?? "") && wanted.every((name) => folders.includes(name));
  };
  return skill.paths.filter(fits).map((file) => join(skill.folder, file));
}

/** The same path counted from a folder above the skill, or from a skill that it names. */
function outerFiles(skill: Skill, written: readonly string[]): string[] {
  const find = (folder: string, parts: readonly string[]): string[] => {
    const found = findExactly(skill.workspace.files, folder, parts.join("/"));
    return found ? [found.path] : [];
  };
  const above = [...ancestors(skill.folder)].filter((folder) => isInProject(skill, folder));
  const named = written.flatMap((name, i) =>
    name === skill.name || BUNDLED_FOLDERS.includes(name)
      ? []
      : skillsNamed(skill, name).flatMap((folder) => find(folder, written.slice(i + 1))),
  );
  return [...above.flatMap((folder) => find(folder, written)), ...named];
}

/**
 * Of the files that fit, the one whose path shares the longest tail, and then the nearest. A tie gives nothing.
 * @param source The file that holds the reference.
 * @param from The folder that `path`, and the answer, are counted from.
 */
export function likelyFile(
  skill: Skill,
  source: string,
  from: string,
  path: string,
): string | undefined {
  const written = partsOf(path);
  if (written.length === 0 || COMMON_NAME.test(written.join("/"))) return undefined;
  const files = [...ownFiles(skill, join(from, path), written), ...outerFiles(skill, written)];
  const [best, next] = [...new Set(files)]
    .filter((file) => file !== source && file !== from)
    .map((file) => ({
      path: relativePath(from, file),
      tail: sharedTail(written, partsOf(file)).length,
      climbs: relativePath(from, file).lastIndexOf("../"),
    }))
    .sort((a, b) => b.tail - a.tail || a.climbs - b.climbs);
  return next && next.tail === best?.tail && next.climbs === best.climbs ? undefined : best?.path;
}
