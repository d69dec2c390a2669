/** Runs the rules on skills, documents and projects. */
import type { Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import { check, type Occasion } from "./check.js";
import type { DetailedFinding } from "./finding.js";
import { LintedFile, LintedProject, LintedSkill, projectsLinted } from "./linted.js";
import { rulesOf } from "./project-rules.js";
import type { Context, Rule } from "./rule.js";

/** Gives a subject as it was in the base, if it was there. */
export type BaseOf = (subject: Subject) => Subject | undefined;

/** What one subject's rules are given, and what they have found. */
class Run {
  readonly findings: DetailedFinding[] = [];
  readonly #subject: Subject;
  readonly #skill?: LintedSkill;
  readonly #whole: Occasion;
  #files?: { file: LintedFile; occasion: Occasion }[];

  constructor(subject: Subject, rules: readonly Rule[], baseOf?: BaseOf) {
    const { workspace, project } = subject;
    let before: Subject | undefined;
    const base = (): Subject | undefined => (before ??= baseOf?.(subject));
    this.#subject = subject;
    this.#skill = subject instanceof Skill ? new LintedSkill(subject) : undefined;
    this.#whole = { document: undefined, rules, workspace, project, subject, base };
  }

  #check(rule: Rule, occasion: Occasion, hook: (context: Context) => void): void {
    const found = check(rule, this.#subject.level(rule.id), occasion, hook);
    for (const finding of found) this.findings.push(finding);
  }

  checkSubject(rule: Rule): void {
    this.#check(rule, this.#whole, (context) => rule.checkSubject?.(this.#subject, context));
  }

  checkSkill(rule: Rule): void {
    const skill = this.#skill;
    if (skill) this.#check(rule, this.#whole, (context) => rule.checkSkill?.(skill, context));
  }

  checkFiles(rule: Rule): void {
    this.#files ??= this.#subject.documents.map((document) => ({
      file: new LintedFile(document, this.#subject, this.#skill),
      occasion: { ...this.#whole, document },
    }));
    for (const { file, occasion } of this.#files)
      this.#check(rule, occasion, (context) => rule.checkFile?.(file, context));
  }
}

/**
 * The findings of each subject. A rule checks them all before the next starts, which keeps its code in the processor's cache.
 *
 * Three stages keep the order of the rules from mattering. Pins are evaluated in the first, so
 * every check of a file finds the same files loaded. The last sees all that was read or silenced.
 */
export function runOnSubjects(
  subjects: readonly Subject[],
  rules: readonly Rule[],
  baseOf?: BaseOf,
): DetailedFinding[][] {
  const runs = subjects.map((subject) => new Run(subject, rules, baseOf));
  for (const rule of rules) {
    if (rule.checkSubject && !rule.runsLast) runs.forEach((run) => run.checkSubject(rule));
    if (rule.checkSkill) runs.forEach((run) => run.checkSkill(rule));
  }
  for (const rule of rules) if (rule.checkFile) runs.forEach((run) => run.checkFiles(rule));
  for (const rule of rules) if (rule.runsLast) runs.forEach((run) => run.checkSubject(rule));
  return runs.map(({ findings }) => findings);
}

export function runOnProjects(
  workspace: Workspace,
  selection: Selection,
  rules: readonly Rule[],
): DetailedFinding[] {
  return projectsLinted(selection, workspace).flatMap((project) => {
    const linted = new LintedProject(project, workspace, selection);
    return rulesOf(project, rules, workspace).flatMap((rule) =>
      check(rule, project.level(rule.id), { rules, workspace, project }, (context) =>
        rule.checkProject?.(linted, context),
      ),
    );
  });
}
