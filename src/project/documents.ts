/** Finds the files that `documents` in skillpin.yaml names. */
import { join } from "#path";
import picomatch from "picomatch";
import { child, findExactly, relativePath } from "../files/files.js";
import { walk } from "../files/walk.js";
import { isGlob } from "../pins/scope.js";
import { bareGlob, isNegated, leftOutBy, matcherOf, type Glob } from "./path-globs.js";
import { perKey } from "../text/per-key.js";
import type { DocumentSet, Project } from "./project.js";
import { isBinary } from "./reading.js";
import type { Workspace } from "./workspace.js";

/** A document that has been found, and not yet read. */
export interface DocumentRef {
  readonly project: Project;
  readonly path: string;
  /** The entries that name it. */
  readonly sets: readonly DocumentSet[];
}

/** An item of `files` that names no file. */
export interface Unmatched {
  readonly project: Project;
  readonly glob: Glob;
}

export interface Documents {
  readonly documents: readonly DocumentRef[];
  readonly unmatched: readonly Unmatched[];
}

/** The part of a glob that has no wildcard, as an absolute path. */
export const baseOfGlob = ({ root }: Project, glob: Glob): string =>
  join(root, picomatch.scan(bareGlob(glob), { unescape: true }).base);

/** A path is taken at its word. A glob passes over what is excluded, ignored or binary. */
function filesNamedBy(workspace: Workspace, project: Project, glob: Glob): string[] {
  const { files } = workspace;
  const bare = bareGlob(glob);
  const exact = findExactly(files, project.root, bare);
  if (exact) return exact.kind === "folder" ? [] : [exact.path];
  if (!isGlob(bare)) return [];
  const nameOf = (path: string): string => relativePath(project.root, path);
  const depth = bare.includes("**") ? Infinity : bare.split("/").length;
  const enters = (folder: string): boolean =>
    nameOf(folder).split("/").length < depth &&
    (!project.excludes(folder) || project.keepsSomeExcluded);
  const matches = matcherOf(glob);
  return [...walk(files, baseOfGlob(project, glob), enters)]
    .flatMap(({ path, entries }) =>
      entries.filter(({ kind }) => kind !== "folder").map(({ name }) => child(path, name)),
    )
    .filter((path) => matches(nameOf(path)) && !project.excludes(path) && !isBinary(files, path));
}

function find(workspace: Workspace, project: Project): Documents {
  const setsByPath = new Map<string, Set<DocumentSet>>();
  const unmatched: Unmatched[] = [];
  for (const set of project.documentSets) {
    const globs = set.entry.files ?? [];
    const isLeftOut = leftOutBy(globs);
    const isWanted = (path: string): boolean => !isLeftOut(relativePath(project.root, path));
    for (const glob of globs.filter((each) => !isNegated(each))) {
      const paths = filesNamedBy(workspace, project, glob).filter(isWanted);
      if (paths.length === 0) unmatched.push({ project, glob });
      for (const path of paths) setsByPath.set(path, (setsByPath.get(path) ?? new Set()).add(set));
    }
  }
  const documents = [...setsByPath].map(([path, sets]) => ({ project, path, sets: [...sets] }));
  return { documents: documents.sort((a, b) => (a.path < b.path ? -1 : 1)), unmatched };
}

/** Every document of a project, whichever were selected. */
export const documentsOf = perKey(find);

/** The documents that this file is, under any path: one for each project or link that names it. */
export function documentsAt(workspace: Workspace, path: string): DocumentRef[] {
  const { files } = workspace;
  const real = files.realPath(path);
  return workspace
    .projectsAbove(path)
    .flatMap((project) => documentsOf(workspace, project).documents)
    .filter((ref) => files.realPath(ref.path) === real);
}
