/** Pairs each document with what it was in the base. */
import { dirname } from "#path";
import { isInside } from "../files/files.js";
import { documentsIn } from "../project/document-selection.js";
import { DocumentSubject } from "../project/document-subject.js";
import { documentsOf, type DocumentRef } from "../project/documents.js";
import type { Project } from "../project/project.js";
import type { Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import { ALIKE, clearBest, likeness, remembered, wordsOf } from "./likeness.js";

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

/** A deleted document and a new one of its project are the same if they share most words. */
function withRenames(
  base: Workspace,
  head: Workspace,
  gone: readonly DocumentSubject[],
): DocumentChange[] {
  const wordsIn = remembered((subject: DocumentSubject) => wordsOf(subject.main?.text ?? ""));
  const arrivalsIn = remembered((root: string) => {
    const { documents } = documentsOf(head, head.projectOf(root));
    const added = documents.filter(({ path }) => base.files.kind(path) === undefined);
    return new Set(added.map((ref) => new DocumentSubject(head, ref)));
  });
  return gone.map((before) => {
    const arrivals = arrivalsIn(before.folder);
    const after = clearBest([...arrivals], (each) => {
      const score = likeness(wordsIn(before), wordsIn(each));
      return score < ALIKE ? 0 : score;
    });
    if (after) arrivals.delete(after);
    return { before, after };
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
