/** What a PATH selects that is in no skill: documents, and the projects that have a copy there. */
import { join } from "#path";
import { child, isInside, relativePath } from "../files/files.js";
import { walk } from "../files/walk.js";
import { leadsToCopy } from "./copies.js";
import { baseOfGlob, documentsOf, type DocumentRef, type Documents } from "./documents.js";
import { bareGlob, isNegated, matcherOf, type Glob } from "./path-globs.js";
import type { Project } from "./project.js";
import type { Workspace } from "./workspace.js";

/** Whether a file that the glob names would be at this path, or under it. */
function reaches(project: Project, glob: Glob, path: string): boolean {
  if (isInside(path, baseOfGlob(project, glob))) return true;
  const name = relativePath(project.root, path);
  const { length } = name.split("/");
  const start = bareGlob(glob).split("/").slice(0, length).join("/");
  return [glob, { ...glob, value: start }].some((each) => matcherOf(each)(name));
}

/** A document's pins also rest on the files that enforce them, and on the sources of shared blocks. */
function restsOn({ project, sets }: DocumentRef, path: string): boolean {
  const enforcers = sets.flatMap(({ pins }) => pins.flatMap((pin) => pin.enforced_by ?? []));
  return (
    enforcers.some((file) => join(project.root, file) === path) ||
    project.sharedBlocks.some((name) => project.sharedSourcePath(name) === path)
  );
}

/** The project's documents that a file or folder selects. The path need not exist. */
export function documentsIn(workspace: Workspace, project: Project, path: string): Documents {
  const all = documentsOf(workspace, project);
  if (project.documentSets.length === 0 || isInside(path, workspace.searchRootOf(project)))
    return all;
  const { files } = workspace;
  const real = files.realPath(path);
  return {
    documents: all.documents.filter(
      (ref) =>
        isInside(path, ref.path) || isInside(real, files.realPath(ref.path)) || restsOn(ref, path),
    ),
    unmatched: all.unmatched.filter(({ glob }) => reaches(project, glob, path)),
  };
}

/** Whether an item of `files` names this path, which may have been deleted. */
export const isListed = ({ documentSets, root }: Project, path: string): boolean =>
  documentSets
    .flatMap(({ entry }) => entry.files ?? [])
    .some((glob) => !isNegated(glob) && matcherOf(glob)(relativePath(root, path)));

/** Whether an `identical` entry names this path or anything under it. The path need not exist. */
export function holdsCopy(workspace: Workspace, project: Project, path: string): boolean {
  const { files } = workspace;
  const entries = project.config.identical ?? [];
  const globs = entries.flatMap(({ value }) => value);
  if (globs.length === 0) return false;
  if (project.isCopy(path) || isInside(path, workspace.searchRootOf(project))) return true;
  if (entries.some((entry) => leadsToCopy(project, entry, path))) return true;
  const kind = files.kind(path);
  if (kind === undefined) return globs.some((glob) => isInside(path, baseOfGlob(project, glob)));
  return (
    kind === "folder" &&
    [...walk(files, path)].some((folder) =>
      folder.entries.some(({ name }) => project.isCopy(child(folder.path, name))),
    )
  );
}
