import { basename, dirname, isAbsolute, join, relative, sep } from "#path";

export type Kind = "file" | "folder" | "other";

/** `plain-in-git` is not executable by git's record, which a `chmod` alone does not change. */
export type Mode = "executable" | "plain" | "plain-in-git";

export interface Entry {
  readonly name: string;
  /** What a link leads to. A link to nothing is `other`. */
  readonly kind: Kind;
  readonly link: boolean;
}

/** All that the core knows of files. Every path is absolute. */
export interface Files {
  /** Follows links. Undefined when nothing is there. */
  kind(path: string): Kind | undefined;
  /** Sorted by name, and empty when there is no such folder. Throws when the folder cannot be read. */
  list(folder: string): readonly Entry[];
  /** At most `limit` bytes. Throws when the file cannot be read. */
  read(path: string, limit: number): Uint8Array;
  realPath(path: string): string;
  isIgnored(path: string): boolean;
  /** Where these are only git's files, all those on the disk. */
  readonly disk?: Files;
  /** Whether a sparse checkout keeps it off the disk. It can still be listed and read. */
  isLeftOut?(path: string): boolean;
  /** Whether it is in a submodule that is not checked out, so that nobody can tell if it exists. */
  isInAbsentSubmodule?(path: string): boolean;
  /** Undefined where nothing keeps one, as in memory. It may cost a run of git. */
  modeOf?(path: string): Mode | undefined;
  /** What git holds of a file on the disk, whose line endings a checkout may have changed. It may cost a run of git. */
  trackedBytes?(path: string): Uint8Array | undefined;
  /** What git's history renamed a file to, for one that is no longer there. */
  renamedTo?(path: string): string | undefined;
}

export const byName = (a: { name: string }, b: { name: string }): number =>
  a.name < b.name ? -1 : Number(a.name > b.name);

/** As `join` for one plain name, without the cost of normalising. */
export const child = (folder: string, name: string): string =>
  folder.endsWith(sep) ? folder + name : folder + sep + name;

/** The path from `folder`, with `/`. */
export function relativePath(folder: string, path: string): string {
  const from =
    path.startsWith(folder) && path[folder.length] === sep
      ? path.slice(folder.length + 1)
      : relative(folder, path);
  return sep === "/" ? from : from.replaceAll(sep, "/");
}

/** A folder is inside itself. */
export function isInside(folder: string, path: string): boolean {
  const from = relativePath(folder, path);
  return from !== ".." && !from.startsWith("../") && !isAbsolute(from);
}

/** Whether two paths lead to one file or folder. */
export const isSameFile = (files: Files, one: string, other: string): boolean =>
  files.realPath(one) === files.realPath(other);

/** The path, and then each folder above it. */
export function* ancestors(path: string): Generator<string> {
  for (let at = path, last = ""; at !== last; last = at, at = dirname(at)) yield at;
}

/** The paths, and every folder above them. */
export function withFolders(paths: Iterable<string>): Set<string> {
  const all = new Set<string>();
  for (const path of paths) for (let at = path; !all.has(at); at = dirname(at)) all.add(at);
  return all;
}

/** Empty for a folder that cannot be read. */
export function listOrNone(files: Files, folder: string): readonly Entry[] {
  try {
    return files.list(folder);
  } catch {
    return [];
  }
}

export function isDanglingLink(files: Files, path: string): boolean {
  if (files.kind(path) !== undefined) return false;
  const isLink = listOrNone(files, dirname(path)).some(
    ({ name, link }) => link && name === basename(path),
  );
  // A submodule that is not checked out is an empty folder, so a link into one may be sound.
  const nearest = isLink && [...ancestors(files.realPath(path))].find((each) => files.kind(each));
  return typeof nearest === "string" && listOrNone(files, nearest).length > 0;
}

/** Follows a `/` path with exact letter case, so that every file system gives the same answer. Unicode forms may differ. */
export function findExactly(
  files: Files,
  folder: string,
  path: string,
): { path: string; kind: Kind } | undefined {
  let found = { path: folder, kind: "folder" as Kind };
  for (const name of path.split("/")) {
    if (name === "" || name === "." || name === "..") {
      found = { path: join(found.path, name), kind: found.kind };
      continue;
    }
    let entries: readonly Entry[];
    try {
      entries = files.list(found.path);
    } catch {
      return undefined;
    }
    const entry =
      entries.find((each) => each.name === name) ??
      entries.find((each) => each.name.normalize() === name.normalize());
    if (!entry || (entry.kind === "other" && entry.link)) return undefined;
    found = { path: child(found.path, entry.name), kind: entry.kind };
  }
  return found;
}

/** Why a file could not be read or written, without the path that Node adds. */
export const causeOf = (error: unknown): string =>
  error instanceof Error ? error.message.replace(/^[A-Z]+: ([^,]+),.*/s, "$1") : String(error);
