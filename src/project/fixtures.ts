/** Test data and history, which no model is meant to follow. */
import { basename, posix } from "#path";
import { relativePath } from "../files/files.js";
import type { SkillRef } from "./discovery.js";
import { pinsPathOf } from "./pins-file.js";
import type { Workspace } from "./workspace.js";

const FIXTURE_FOLDERS = new Set([
  "test",
  "tests",
  "__tests__",
  "fixtures",
  "__fixtures__",
  "testdata",
  "evals",
]);

/** In `skills/tests/unit`, `tests` is a group of skills. */
function isInFixtures(folder: string): boolean {
  const names = folder.split("/");
  return names.some((name, i) => FIXTURE_FOLDERS.has(name) && names[i - 1] !== "skills");
}

/** Whether a file, by its path from its skill's folder, is a changelog or test data. */
export function isAside(file: string): boolean {
  const { dir, name } = posix.parse(file);
  return name.toLowerCase() === "changelog" || isInFixtures(dir);
}

/**
 * Whether a skill's folder, or a link in place of one, lies below a fixture folder of its project.
 * @param named The PATHs that led to it. One that is itself in a fixture folder asks for fixtures.
 */
export function isFixture(
  workspace: Workspace,
  path: string,
  named: readonly string[] = [],
): boolean {
  const root = workspace.searchRootOf(workspace.projectOf(path));
  // The root may be the `skills` folder itself. A repository's folder can have any name.
  const isShelf = basename(root) === "skills" && workspace.gitRootOf(root) !== root;
  const fromRoot = (each: string): string => (isShelf ? "skills/" : "") + relativePath(root, each);
  return (
    isInFixtures(posix.dirname(fromRoot(path))) &&
    !named.some((each) => isInFixtures(fromRoot(each)))
  );
}

/** A pins file says that its skill is meant to be checked, wherever it lies. */
export function isSkippedSkill(
  workspace: Workspace,
  { folder }: SkillRef,
  named?: readonly string[],
): boolean {
  const project = workspace.projectOf(folder);
  return isFixture(workspace, folder, named) && !pinsPathOf(project, folder, project.readableRoots);
}
