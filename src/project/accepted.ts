/** The format of skillpin-accepted.yaml, and reading it. skillpin-accepted.schema.json is generated from it. */
import { join, posix } from "#path";
import { readYaml } from "../config/read.js";
import { integer, name, text } from "../config/scalars.js";
import { described, list, map, needing } from "../config/shape.js";
import { isInside, type Files } from "../files/files.js";
import { version } from "../pins/schema.js";
import { oneLine } from "../text/messages.js";
import { Source } from "../text/source.js";
import { perKey } from "../text/per-key.js";
import { ConfigError, readSettings, type Project } from "./project.js";
import type { Workspace } from "./workspace.js";

export const ACCEPTED_NAME = "skillpin-accepted.yaml";
export const APPROVALS_FOLDER = ".skillpin/approvals";

/** One entry, which covers one finding. */
export interface Accepted {
  /** From the project's root. */
  readonly file: string;
  readonly rule: string;
  readonly text: string;
  readonly base?: string;
  readonly reason: string;
  /** Its place in the file's list, unless it is still to be written. */
  readonly index?: number;
}

export interface AcceptedFile {
  readonly path: string;
  /** Undefined when there is no such file. */
  readonly saved?: string;
  readonly entries: readonly Accepted[];
}

const entry = map({
  file: described("The file that the finding is in, from this file's folder.", text),
  rule: described("The finding's rule.", name),
  text: described("The text that the finding is about. A long one ends in a digest.", text),
  size: described("Has no effect. Earlier releases wrote it.", integer(1)),
  base: described("Marks the approval of a change. Earlier releases wrote it.", name),
  reason: described("Why the finding is accepted.", text),
});

export const acceptedShape = map(
  {
    $schema: described("Where an editor finds this schema. skillpin does not read it.", name),
    version,
    accepted: described(
      "The findings that are left out. Each entry covers one.",
      list(needing(entry, ["file"], ["rule"], ["reason"])),
    ),
  },
  { nullable: true },
);

/** Throws a ConfigError. */
export function parseAccepted(path: string, saved: string, cwd: string): AcceptedFile {
  const { value, problems } = readYaml(new Source(path, saved), acceptedShape);
  if (!value) throw new ConfigError(problems, cwd);
  const entries = (value.accepted ?? []).map(({ file, rule, text, base, reason }, index) => ({
    file: posix.normalize(file).normalize(),
    rule,
    text: oneLine(text ?? "").normalize(),
    base,
    reason,
    index,
  }));
  return { path, saved, entries };
}

/**
 * The folder whose skillpin-accepted.yaml covers what a project finds in `folder`. A `--config` file
 * may be kept elsewhere, or where git does not look, so a new one starts beside it only if it stands over the skills.
 */
export function acceptedRootOf(
  workspace: Workspace,
  { root }: Project,
  folder = workspace.cwd,
): string {
  if (!workspace.hasGivenConfig) return root;
  const repository = workspace.gitRootOf(folder);
  const home = repository ?? workspace.cwd;
  if (workspace.gitRootOf(root) !== repository) return home;
  const hasOwn = isInside(home, root) && workspace.files.kind(join(root, ACCEPTED_NAME));
  return hasOwn || isInside(root, workspace.cwd) ? root : home;
}

/** A base's file is mostly the same text as the one on the disk. */
const parsedAt = perKey((workspace: Workspace, path: string) => {
  const byText = new Map<string, AcceptedFile>();
  return (saved: string): AcceptedFile => {
    const file = byText.get(saved) ?? parseAccepted(path, saved, workspace.cwd);
    byText.set(saved, file);
    return file;
  };
});

/**
 * The accepted findings of the project at `root`. Throws a ConfigError.
 * @param files Where to read them, such as a commit.
 */
export function readAccepted(
  workspace: Workspace,
  root: string,
  files: Files = workspace.files,
): AcceptedFile {
  const path = join(root, ACCEPTED_NAME);
  if (files.kind(path) === undefined) return { path, entries: [] };
  const roots = [root, workspace.gitRootOf(root) ?? root].map((folder) => files.realPath(folder));
  return parsedAt(workspace, path)(readSettings(files, path, roots, workspace.cwd));
}

/** A base's malformed file counts as none, or the change that mends it could not be linted. */
function entriesOfBase(workspace: Workspace, root: string, base: Files): readonly Accepted[] {
  try {
    return readAccepted(workspace, root, base).entries;
  } catch (error) {
    if (error instanceof ConfigError) return [];
    throw error;
  }
}

/** Those of a project's `entries` that the base did not have. A new reason does not make an entry new. */
export function acceptedSince(
  workspace: Workspace,
  root: string,
  base: Files,
  entries = readAccepted(workspace, root).entries,
): Accepted[] {
  if (entries.length === 0) return [];
  const keyOf = (each: Accepted): string =>
    JSON.stringify([each.file, each.rule, each.text, each.base]);
  const old = new Map<string, number>();
  for (const key of entriesOfBase(workspace, root, base).map(keyOf))
    old.set(key, (old.get(key) ?? 0) + 1);
  return entries.filter((each) => {
    const left = old.get(keyOf(each)) ?? 0;
    old.set(keyOf(each), left - 1);
    return left <= 0;
  });
}
