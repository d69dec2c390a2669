/** A skill or a document, as far as its own entries can be edited. */
import type { Node } from "yaml";
import { applyEdits } from "../config/edit.js";
import { evaluate } from "../pins/evaluate.js";
import type { Pin } from "../pins/schema.js";
import { skillsOf } from "../project/discovery.js";
import { DocumentSubject } from "../project/document-subject.js";
import { documentsOf } from "../project/documents.js";
import { pinsPathOf } from "../project/pins-file.js";
import { ConfigError, type DocumentSet, type Project } from "../project/project.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import { groupBy } from "../text/groups.js";
import { perKey } from "../text/per-key.js";
import type { Source } from "../text/source.js";
import type { Edit } from "../text/view.js";

export type Pinned = Skill | DocumentSubject;

/** A default in skillpin.yaml speaks for other skills too, so it is no skill's own. */
export const ownPinsOf = (subject: Subject): readonly Pin[] =>
  subject instanceof DocumentSubject
    ? subject.pins.filter(({ origin }) => origin.at.source.path === subject.project.configPath)
    : (subject.pinsFile?.pins ?? []);

/** The file that declares its own pins. */
export const sourceOf = (subject: Subject): Source | undefined =>
  subject.pinsFile?.source ?? ownPinsOf(subject)[0]?.origin.at.source;

const setOf = ({ ref }: DocumentSubject, pin: Pin): DocumentSet | undefined =>
  ref.sets.find(({ pins }) => pins.some(({ origin }) => origin === pin.origin));

/** The map whose lists hold the pin's entry. */
export const declarerOf = (subject: Subject, pin: Pin): Node | undefined =>
  (subject instanceof DocumentSubject ? setOf(subject, pin)?.entry : subject.pinsFile?.value)
    ?.origin.node;

/** A document's pin names its file, which another version may not share. */
export function holdsIn(subject: Subject, pin: Pin): boolean {
  const there = subject instanceof DocumentSubject ? { ...pin, file: [subject.name] } : pin;
  return evaluate(there, subject).failures.length === 0;
}

/** The skills whose pins file is also another's, by its real path. */
const sharersIn = perKey((workspace: Workspace, project: Project) => {
  const { files } = workspace;
  const pinned = skillsOf(workspace, project).flatMap((ref) => {
    const path = pinsPathOf(project, ref.folder, project.readableRoots);
    return path === undefined ? [] : { ref, path: files.realPath(path) };
  });
  return groupBy(pinned, ({ path }) => path).flatMap((all) => (all.length > 1 ? all : []));
});

/** Whether the pin's entry still protects another file of its `documents`, or another skill with the same pins file. */
export function holdsElsewhere(subject: Subject, pin: Pin): boolean {
  if (subject instanceof Skill) {
    const { workspace, folder } = subject;
    const own = workspace.files.realPath(pin.origin.at.source.path);
    return sharersIn(workspace.unedited, workspace.unedited.projectOf(folder)).some(
      ({ ref, path }) => path === own && holdsIn(new Skill(workspace, ref), pin),
    );
  }
  const set = subject instanceof DocumentSubject && setOf(subject, pin);
  if (!set) return false;
  const { workspace, project } = subject;
  return documentsOf(workspace, project).documents.some(
    (ref) => ref.sets.includes(set) && holdsIn(new DocumentSubject(workspace, ref), pin),
  );
}

/** The same subject among other files. A document has no `sets` there if skillpin.yaml is invalid. */
export function reopened(subject: Pinned, workspace: Workspace): Pinned {
  if (subject instanceof Skill) return new Skill(workspace, subject.ref);
  const bare = { ...subject.ref, sets: [] };
  try {
    const { documents } = documentsOf(workspace, workspace.projectOf(subject.folder));
    return new DocumentSubject(workspace, documents.find(({ path }) => path === bare.path) ?? bare);
  } catch (error) {
    if (error instanceof ConfigError) return new DocumentSubject(subject.workspace, bare);
    throw error;
  }
}

/** Whether a pin that held fails after an edit to the text. */
export const breaksPins = (before: Subject, after: Subject): boolean =>
  after.results.some(
    ({ failures }, index) => failures.length > 0 && before.results[index]?.failures.length === 0,
  );

export const readsWell = (subject: Pinned): boolean =>
  subject instanceof Skill ? subject.pinsFile?.value !== undefined : subject.ref.sets.length > 0;

/** The text of the file that declares its pins, even if the last of them is gone. */
export const declaringText = (subject: Pinned): string | undefined =>
  (subject instanceof Skill ? subject.pinsFile?.source : subject.project.config.origin?.at.source)
    ?.saved;

export function withPinEdits(subject: Pinned, edits: readonly Edit[]): Pinned {
  const source = sourceOf(subject);
  if (!source || edits.length === 0) return subject;
  return reopened(subject, subject.workspace.edited([[source.path, applyEdits(source, edits)]]));
}
