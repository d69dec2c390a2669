/** Reads the approvals of a repository. */
import { join } from "#path";
import { readYaml } from "../config/read.js";
import { listOrNone, type Files } from "../files/files.js";
import { ConfigError, readSettings } from "../project/project.js";
import type { Workspace } from "../project/workspace.js";
import { Source } from "../text/source.js";
import { approvalShape, type Approval } from "./format.js";

export const APPROVALS_FOLDER = ".skillpin/approvals";

/** The root of the repository that is compared, wherever its configuration is kept. */
export const homeOf = (workspace: Workspace): string =>
  workspace.gitRootOf(workspace.cwd) ?? workspace.cwd;

export function approvalPaths(files: Files, root: string): string[] {
  const folder = join(root, APPROVALS_FOLDER);
  return listOrNone(files, folder)
    .filter(({ name, kind }) => kind === "file" && name.endsWith(".yaml"))
    .map(({ name }) => join(folder, name));
}

/** Those that the base lacks. One is known by its name, so that an edit does not revive it. Throws a ConfigError. */
export function approvalsSince(
  workspace: Workspace,
  base: Files,
  root = homeOf(workspace),
): Approval[] {
  const { files, cwd } = workspace;
  return approvalPaths(files, root)
    .filter((path) => base.kind(path) === undefined)
    .map((path) => {
      const text = readSettings(files, path, [files.realPath(root)], cwd);
      const { value, problems } = readYaml(new Source(path, text), approvalShape);
      if (!value) throw new ConfigError(problems, cwd);
      return value;
    });
}
