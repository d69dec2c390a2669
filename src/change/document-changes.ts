/** Pairs each document with what it was in the base. */
import { dirname } from "#path";
import { renamesAmong } from "../compare/renamed.js";
import { isInside } from "../files/files.js";
import { passagesOf } from "../passages/passages.js";
import { documentsIn } from "../project/document-selection.js";
import { DocumentSubject } from "../project/document-subject.js";
import { documentsOf, type DocumentRef } from "../project/documents.js";
import type { Project } from "../project/project.js";
import type { Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import { groupBy } from "../text/groups.js";

/** A file that `documents` names on one side only has no pins on the other. */
export interface DocumentChange {
  /** Undefined when the file is new. */
  readonly before?: DocumentSubject;
  /** Undefined when it was deleted. */
  readonly after?: DocumentSubject;
}

/** The file at a document's path on the other side of the change, if there is one. */
function counterpart(side: Workspace, { path, project }: DocumentRef): DocumentSubject | undefined {
  if (side.files.kind(path) === undefined || side.files.kind(path) === "folder") return undefined;
  const projects = side.projectsAbove(path);
  const listed = projects
    .flatMap((each) => documentsOf(side, each).documents)
    .filter((ref) => ref.path === path);
  const ref = listed.find((each) => each.project.root === project.root) ?? listed[0];
  return new DocumentSubject(
    side,
    ref ?? { path, project: projects.at(-1) ?? side.projectOf(dirname(path)), sets: [] },
  );
}

/** A deleted document and a new one of its project are the same if they share most passages. */
function withRenames(
  base: Workspace,
  head: Workspace,
  gone: readonly DocumentSubject[],
): DocumentChange[] {
  return groupBy(gone, ({ folder }) => folder).flatMap((ofProject) => {
    const added = documentsOf(head, head.projectOf(ofProject[0].folder))
      .documents.filter(({ path }) => base.files.kind(path) === undefined)
      .map((ref) => new DocumentSubject(head, ref));
    const renames = renamesAmong(ofProject, added, ({ main }) => (main ? passagesOf(main) : []));
    return ofProject.map((before) => ({ before, after: renames.get(before) }));
  });
}

/**
 * @param projects Those of the base.
 * @param root The repository's.
 */
export function documentChanges(
  base: Workspace,
  head: Workspace,
  selection: Selection,
  projects: readonly Project[],
  root: string,
): DocumentChange[] {
  const selected = new Set(selection.documents.map(({ path }) => path));
  const isAsked = new Set(
    projects.flatMap((project) =>
      selection.asked.flatMap((path) => documentsIn(base, project, path).documents),
    ),
  );
  // One that is gone may have been renamed to one that is selected.
  const pairs = projects
    .flatMap((project) => documentsOf(base, project).documents)
    .filter((ref) => isAsked.has(ref) || selected.has(ref.path) || !head.files.kind(ref.path))
    .map((ref) => ({ before: new DocumentSubject(base, ref), after: counterpart(head, ref) }));
  const gone = pairs.filter(({ after }) => !after).map(({ before }) => before);
  const changes = [...pairs.filter(({ after }) => after), ...withRenames(base, head, gone)].filter(
    ({ before, after }) =>
      (before && isAsked.has(before.ref)) || (after && selected.has(after.mainPath)),
  );
  const paired = new Set(changes.map(({ after }) => after?.mainPath));
  const added = selection.documents
    .filter(({ path }) => !paired.has(path) && isInside(root, path))
    .map((ref) => ({ before: counterpart(base, ref), after: new DocumentSubject(head, ref) }));
  return [...changes, ...added];
}
