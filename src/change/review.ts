/** Runs the rules that compare with a base. */
import { join, resolve } from "#path";
import { check } from "../engine/check.js";
import type { DetailedFinding } from "../engine/finding.js";
import type { Context, Rule } from "../engine/rule.js";
import type { BaseOf } from "../engine/run.js";
import { isInside, relativePath } from "../files/files.js";
import { skillIn } from "../project/discovery.js";
import { DocumentSubject } from "../project/document-subject.js";
import { documentsOf } from "../project/documents.js";
import type { Project } from "../project/project.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import type { Change, ProjectChange, SkillChange } from "./change.js";
import type { DocumentChange } from "./document-changes.js";

export interface SubjectChange {
  readonly before: Subject;
  /** Undefined when it was deleted. */
  readonly after?: Subject;
}

/** A part of a change. A pin may move between a project's documents, so they are one part together too. */
export type Changed =
  | ({ readonly kind: "skill" } & SkillChange)
  | ({ readonly kind: "document" } & SubjectChange)
  | {
      readonly kind: "documents";
      readonly changes: readonly DocumentChange[];
      /** As it is now. */
      readonly project: Project;
    }
  | ({ readonly kind: "project" } & ProjectChange);

export interface ChangeRule extends Rule {
  /** Whether its level is the base's, so that a change cannot switch off its own review. */
  readonly levelFromBase?: boolean;
  checkChange?(change: Changed, context: Context): void;
}

interface Part {
  readonly changed: Changed;
  /** What set the levels in the base. */
  readonly before: Subject | Project;
  /** What sets them now. */
  readonly now: Subject | Project;
  readonly subject?: Subject;
}

function* partsOf(change: Change, head: Workspace): Generator<Part> {
  const ofSubject = (changed: Changed & SubjectChange): Part => {
    const subject = changed.after ?? changed.before;
    return { changed, before: changed.before, now: subject, subject };
  };
  for (const pair of change.skills()) yield ofSubject({ kind: "skill", ...pair });
  const documents = change.documents();
  for (const { before, after } of documents)
    if (before) yield ofSubject({ kind: "document", before, after });
  for (const before of new Set(documents.flatMap((each) => each.before?.project ?? []))) {
    const changes = documents.filter((each) => each.before?.project === before);
    const project = head.projectOf(before.root);
    yield { changed: { kind: "documents", changes, project }, before, now: project };
  }
  for (const pair of change.projects())
    yield { changed: { kind: "project", ...pair }, before: pair.before, now: pair.after };
}

/** The file that a finding is about, and then every other path that it has on either side of the change. */
function filesOf(finding: DetailedFinding, changed: Changed, { cwd }: Workspace): string[] {
  const at = resolve(cwd, finding.path);
  if (changed.kind === "project" || changed.kind === "documents") return [at];
  const { before, after = before } = changed;
  // A pin may move from file to file, so it goes by the skill's main file.
  if (changed.kind === "document" || !finding.before) return [after.mainPath, before.mainPath];
  const underBoth = (path: string, { folder }: Subject): string[] =>
    isInside(folder, path)
      ? [after, before].map((each) => join(each.folder, relativePath(folder, path)))
      : [path];
  return [...underBoth(resolve(cwd, finding.before.path), before), ...underBoth(at, after)];
}

export function review(
  change: Change,
  head: Workspace,
  unordered: readonly ChangeRule[],
): DetailedFinding[] {
  // A check may report on each rule at one place, where the order would show.
  const rules = unordered.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const findings: DetailedFinding[] = [];
  for (const { changed, before, now, subject } of partsOf(change, head)) {
    const occasion = { rules, workspace: head, project: subject?.project, subject };
    for (const rule of rules.filter((each) => each.checkChange)) {
      const level = (rule.levelFromBase ? before : now).level(rule.id);
      const hook = (context: Context): void => rule.checkChange?.(changed, context);
      for (const finding of check(rule, level, occasion, hook)) {
        const changedFiles = [...new Set(filesOf(finding, changed, head))];
        const details = { ...finding.details, isAboutChange: true, changedFiles };
        findings.push({ ...finding, details });
      }
    }
  }
  return findings;
}

/** Finds a skill or a document at the same path in the base. */
export function subjectsIn(base: Workspace): BaseOf {
  return (subject) => {
    if (subject instanceof Skill) {
      const ref = skillIn(base, subject.folder);
      return ref && new Skill(base, ref);
    }
    const { documents } = documentsOf(base, base.projectOf(subject.project.root));
    const ref = documents.find(({ path }) => path === subject.main?.path);
    return ref && new DocumentSubject(base, ref);
  };
}
