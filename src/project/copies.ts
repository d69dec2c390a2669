/** Finds the files and folders that an entry of `identical` names. */
import { join } from "#path";
import picomatch from "picomatch";
import { causeOf, child, findExactly, isInside, relativePath, type Kind } from "../files/files.js";
import { isSkipped } from "../files/walk.js";
import { isOtherWorktree } from "../files/worktrees.js";
import type { IdenticalEntry } from "./config.js";
import { bareGlob, isNegated, leftOutBy, matcherOf, type Glob } from "./path-globs.js";
import { perKey } from "../text/per-key.js";
import { leadsInside } from "./reading.js";
import type { Project } from "./project.js";

export interface Copy {
  readonly path: string;
  readonly kind: Kind;
  /** Why a folder's files cannot be listed. */
  readonly error?: string;
}

export const LEADS_OUTSIDE = "it is a link to something outside the project";

export const isReadable = ({ files, readableRoots }: Project, path: string): boolean =>
  leadsInside(files, path, readableRoots);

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

interface Copies {
  /** In the order that they are named. */
  readonly copies: readonly Copy[];
  /** The items that name none. */
  readonly unmatched: readonly Glob[];
}

export const copiesOf = perKey((project: Project, entry: IdenticalEntry): Copies => {
  const isLeftOut = leftOutBy(entry.value);
  const found = entry.value
    .filter((glob) => !isNegated(glob))
    .map((glob) => ({ glob, matches: matchesOf(project, glob) }));
  const kept = found
    .flatMap(({ matches }) => matches)
    .filter(({ path }) => !isLeftOut(relativePath(project.root, path)));
  return {
    copies: [...new Map(kept.map((copy) => [copy.path, copy])).values()],
    unmatched: found.filter(({ matches }) => matches.length === 0).map(({ glob }) => glob),
  };
});

/** Whether a path is one of the copies, lies in one or holds one, once every link is followed. */
export function leadsToCopy(project: Project, entry: IdenticalEntry, path: string): boolean {
  const { files } = project;
  const copies = copiesOf(project, entry).copies.map((copy) => files.realPath(copy.path));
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
  const isLeftOut = leftOutBy(entry.value);
  const listings = folders.map(({ path: folder }) => {
    const files = [...below(project, folder, Infinity)].filter(({ kind }) => kind !== "folder");
    return new Map(files.map((file) => [relativePath(folder, file.path).normalize(), file]));
  });
  const names = [...new Set(listings.flatMap((listing) => [...listing.keys()]))].filter(
    (name) => !folders.some(({ path }) => isLeftOut(relativePath(project.root, join(path, name)))),
  );
  return new Map(names.sort().map((name) => [name, listings.map((each) => each.get(name))]));
}
