/** From the PATHs that the user gave, or the files that a change touched, to a selection. */
import { resolve } from "#path";
import { SkillpinError } from "../text/errors.js";
import { listOf } from "../text/messages.js";
import { expand } from "./globs.js";
import type { Project } from "./project.js";
import { Selector, type Selection } from "./selector.js";
import type { Workspace } from "./workspace.js";

export type { Selection };

/** A PATH does not exist, or the PATHs hold nothing to lint. */
export class NothingFound extends SkillpinError {}

/** A PATH as it was written, before any glob in it is expanded. */
export const namedPath = (cwd: string, written: string): string =>
  resolve(cwd, written.replaceAll("\\", "/"));

/**
 * Throws a SkillpinError for a path that does not exist, and when folders were given and none holds anything to lint.
 * @param mayBeEmpty Asked before the second of those.
 */
export async function select(
  workspace: Workspace,
  paths: readonly string[],
  mayBeEmpty?: (selection: Selection) => boolean,
): Promise<Selection> {
  const selector = new Selector(workspace);
  const given = paths.length > 0 ? paths : ["."];
  let answered = false;
  for (const written of given) {
    selector.named = [namedPath(workspace.cwd, written)];
    for (const path of await expand(workspace, written)) {
      const kind = workspace.files.kind(path);
      const isKnown =
        kind === "folder" ? selector.addFolder(path) : selector.addFileAndAliases(path);
      // A glob is matched on the disk, which may hold more than these files do.
      const isNamed = selector.named.includes(path) || path === resolve(workspace.cwd, written);
      if (kind === undefined && !isKnown && isNamed)
        throw new NothingFound(`${written} does not exist.`);
      answered ||= isKnown || (kind !== "folder" && path === resolve(workspace.cwd, written));
    }
  }
  if (!answered && !mayBeEmpty?.(selector.selection))
    throw new NothingFound(
      `No skills found in ${listOf([...given], "or", 3)}. A skill is a folder with a SKILL.md.`,
    );
  return selector.selection;
}

/**
 * The skills and documents that changed files touch. It is no fault for a file to be gone, or to belong to no skill.
 * Fixtures are skipped, unless one of the absolute PATHs in `named` asks for them.
 */
export function selectTouched(
  workspace: Workspace,
  paths: Iterable<string>,
  { thorough = true, named = [] }: { thorough?: boolean; named?: readonly string[] } = {},
): Selection {
  const selector = new Selector(workspace);
  selector.named = named;
  for (const path of paths) {
    if (workspace.files.kind(path) === "folder") selector.addFolder(path);
    else selector.addFileAndAliases(path, thorough);
  }
  return selector.selection;
}

/** Every project that the selection reaches into. */
export function projectsOf(
  { skills, documents, unmatched, wholeProjects, withCopies }: Selection,
  workspace: Workspace,
): Set<Project> {
  return new Set([
    ...wholeProjects,
    ...withCopies,
    ...skills.map((skill) => workspace.projectOf(skill.folder)),
    ...[...documents, ...unmatched].map(({ project }) => project),
  ]);
}
