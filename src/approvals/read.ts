/** Reads the approvals of a repository. */
import { join } from "#path";
import { readYaml } from "../config/read.js";
import { listOrNone, relativePath, type Files } from "../files/files.js";
import { APPROVALS_FOLDER } from "../project/accepted.js";
import { ConfigError, readSettings } from "../project/project.js";
import type { Workspace } from "../project/workspace.js";
import { Source } from "../text/source.js";
import { approvalShape, type Approval } from "./format.js";

/** The root of the repository that is compared, wherever its configuration is kept. */
export const homeOf = (workspace: Workspace): string =>
  workspace.gitRootOf(workspace.cwd) ?? workspace.cwd;

export const approvalPath = (root: string, id: string): string =>
  join(root, APPROVALS_FOLDER, `${id}.yaml`);

export function approvalPaths(files: Files, root: string): string[] {
  const folder = join(root, APPROVALS_FOLDER);
  return listOrNone(files, folder)
    .filter(({ name, kind }) => kind === "file" && name.endsWith(".yaml"))
    .map(({ name }) => join(folder, name));
}

/** A file that neither side has may have been renamed since it was approved, as by the commits under a rebase. */
function nameToday(name: string, root: string, now: Files, base: Files): string {
  let path = join(root, name);
  const seen = new Set<string>();
  while (!seen.has(path) && !now.kind(path) && !base.kind(path)) {
    seen.add(path);
    path = base.renamedTo?.(path) ?? path;
  }
  return relativePath(root, path);
}

/** Those that the base lacks. One is known by its name and its id, so that no edit or rename revives it. Throws a ConfigError. */
export function approvalsSince(
  workspace: Workspace,
  base: Files,
  root = homeOf(workspace),
): Approval[] {
  const { files, cwd } = workspace;
  const names = new Map<string, string>();
  function follow(name: string): string {
    const today = names.get(name) ?? nameToday(name, root, files, base);
    names.set(name, today);
    return today;
  }
  return approvalPaths(files, root)
    .filter((path) => base.kind(path) === undefined)
    .flatMap((path) => {
      const text = readSettings(files, path, [files.realPath(root)], cwd);
      const { value, problems } = readYaml(new Source(path, text), approvalShape);
      if (!value) throw new ConfigError(problems, cwd);
      if (value.id && base.kind(approvalPath(root, value.id))) return [];
      const items = value.items.map((item) => ({ ...item, files: item.files.map(follow) }));
      return { ...value, items };
    });
}
