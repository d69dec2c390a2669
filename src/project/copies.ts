/** Finds the files and folders that an entry of `identical` names. */
import { join } from "#path";
import picomatch from "picomatch";
import { causeOf, child, findExactly, isInside, relativePath, type Kind } from "../files/files.js";
import { isSkipped } from "../files/walk.js";
import { isOtherWorktree } from "../files/worktrees.js";
import type { IdenticalEntry } from "./config.js";
import { bareGlob, coverageOf, isNegated, matcherOf, type Glob } from "./path-globs.js";
import type { Project } from "./project.js";

export interface Copy {
  readonly path: string;
  readonly kind: Kind;
  /** Why a folder's files cannot be listed. */
  readonly error?: string;
}

export const LEADS_OUTSIDE = "it is a link to something outside the project";

export const isReadable = ({ files, readableRoots }: Project, path: string): boolean =>
  readableRoots.some((root) => isInside(root, files.realPath(path)));

/**
 * All that git does not ignore, down to `depth` levels. Unlike `walk`, it gives a folder under each
 * of its names, since a link is a way to make a copy.
 * @param above The real paths of the folders that lead here. A link to one of them is a loop.
 */
function* below(
  project: Project,
  folder: string,
  depth: number,
  above: readonly string[] = [],
): Generator<Copy> {
  const { files } = project;
  const real = files.realPath(folder);
  if (depth === 0 || above.some((each) => isInside(real, each))) return;
  try {
    if (!isReadable(project, folder)) throw new Error(LEADS_OUTSIDE);
    const entries = files.list(folder);
    const isCheckout = above.length > 0 && entries.some(({ name }) => name === ".git");
    if (isCheckout && isOtherWorktree(files, folder)) return;
    for (const { name, kind } of entries) {
      const path = child(folder, name);
      if (isSkipped(name) || files.isIgnored(path)) continue;
      yield { path, kind };
      if (kind === "folder") yield* below(project, path, depth - 1, [...above, real]);
    }
  } catch (error) {
    yield { path: folder, kind: "other", error: causeOf(error) };
  }
}

function matchesOf(project: Project, glob: Glob): Copy[] {
  const { files, root } = project;
  const exact = findExactly(files, root, bareGlob(glob));
  if (exact) return [exact];
  const { base, glob: rest, isGlob } = picomatch.scan(bareGlob(glob), { unescape: true });
  if (!isGlob) return [];
  const depth = rest.includes("**") ? Infinity : rest.split("/").length;
  const matches = matcherOf(glob);
  return [...below(project, join(root, base), depth)].filter(({ path }) =>
    matches(relativePath(root, path)),
  );
}

/** Whether a `!` item takes an absolute path out of the entry. */
function leftOutBy({ root }: Project, entry: IdenticalEntry): (path: string) => boolean {
  const negated = entry.value.filter(isNegated);
  const covers = coverageOf(negated.map((glob) => ({ ...glob, value: bareGlob(glob) })));
  return (path) => covers(relativePath(root, path));
}

/** The copies in the order that they are named, and the items that name none. */
export function copiesOf(
  project: Project,
  entry: IdenticalEntry,
): { copies: Copy[]; unmatched: Glob[] } {
  const isLeftOut = leftOutBy(project, entry);
  const found = entry.value
    .filter((glob) => !isNegated(glob))
    .map((glob) => ({ glob, matches: matchesOf(project, glob) }));
  const kept = found.flatMap(({ matches }) => matches).filter(({ path }) => !isLeftOut(path));
  return {
    copies: [...new Map(kept.map((copy) => [copy.path, copy])).values()],
    unmatched: found.filter(({ matches }) => matches.length === 0).map(({ glob }) => glob),
  };
}

const realCopies = new WeakMap<IdenticalEntry, readonly string[]>();

/** Whether a path is one of the copies, lies in one or holds one, once every link is followed. */
export function leadsToCopy(project: Project, entry: IdenticalEntry, path: string): boolean {
  const { files } = project;
  const copies =
    realCopies.get(entry) ??
    copiesOf(project, entry).copies.map((copy) => files.realPath(copy.path));
  realCopies.set(entry, copies);
  const real = files.realPath(path);
  return copies.some((copy) => isInside(copy, real) || isInside(real, copy));
}

/**
 * For each name that some folder holds, each folder's file of that name, or undefined where it has
 * none. A name that is left out of one folder is left out of all.
 */
export function filesByName(
  project: Project,
  entry: IdenticalEntry,
  folders: readonly Copy[],
): Map<string, (Copy | undefined)[]> {
  const isLeftOut = leftOutBy(project, entry);
  const listings = folders.map(({ path: folder }) => {
    const files = [...below(project, folder, Infinity)].filter(({ kind }) => kind !== "folder");
    return new Map(files.map((file) => [relativePath(folder, file.path).normalize(), file]));
  });
  const names = [...new Set(listings.flatMap((listing) => [...listing.keys()]))].filter(
    (name) => !folders.some(({ path }) => isLeftOut(join(path, name))),
  );
  return new Map(names.sort().map((name) => [name, listings.map((each) => each.get(name))]));
}
