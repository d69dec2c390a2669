/** Runs the rules that compare with a base. */
import type { DetailedFinding } from "../engine/finding.js";
import type { Report, Rule, RuleInfo } from "../engine/rule.js";
import { toFinding } from "../engine/to-finding.js";
import type { Project } from "../project/project.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import type { Change, ProjectChange, SkillChange } from "./change.js";
import type { DocumentChange } from "./document-changes.js";

export interface SubjectChange {
  readonly before: Subject;
  /** Undefined when it was deleted. */
  readonly after?: Subject;
}

export interface ChangeRule extends Rule {
  /** Whether its level is the base's, so that a change cannot switch off its own review. */
  readonly levelFromBase?: boolean;
  /** Called for each skill and each document. */
  checkSubjectChange?(change: SubjectChange): Iterable<Report>;
  /** Called with all of one project's documents, and the project as it is now. */
  checkDocumentChanges?(
    changes: readonly DocumentChange[],
    project: Project,
    rules: readonly RuleInfo[],
  ): Iterable<Report>;
  checkSkillChange?(change: SkillChange, rules: readonly RuleInfo[]): Iterable<Report>;
  checkProjectChange?(change: ProjectChange, rules: readonly RuleInfo[]): Iterable<Report>;
}

export function review(
  change: Change,
  head: Workspace,
  unordered: readonly ChangeRule[],
): DetailedFinding[] {
  // A check may report on each rule at one place, where the order would show.
  const rules = unordered.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const findings: (DetailedFinding | undefined)[] = [];
  function collect(pair: SubjectChange, rule: ChangeRule, reports: Iterable<Report> = []): void {
    const now = pair.after ?? pair.before;
    const level = (rule.levelFromBase ? pair.before : now).level(rule.id);
    for (const report of reports) findings.push(toFinding(head, rule, report, level, now));
  }
  for (const pair of change.skills()) {
    for (const rule of rules) {
      collect(pair, rule, rule.checkSubjectChange?.(pair));
      collect(pair, rule, rule.checkSkillChange?.(pair, rules));
    }
  }
  const documents = change.documents();
  for (const { before, after } of documents) {
    if (!before) continue;
    const pair = { before, after };
    for (const rule of rules) collect(pair, rule, rule.checkSubjectChange?.(pair));
  }
  for (const project of new Set(documents.flatMap(({ before }) => before?.project ?? []))) {
    const own = documents.filter(({ before }) => before?.project === project);
    for (const rule of rules) {
      const reports = rule.checkDocumentChanges?.(own, head.projectOf(project.root), rules) ?? [];
      for (const report of reports)
        findings.push(toFinding(head, rule, report, project.level(rule.id)));
    }
  }
  for (const pair of change.projects()) {
    for (const rule of rules) {
      const level = (rule.levelFromBase ? pair.before : pair.after).level(rule.id);
      for (const report of rule.checkProjectChange?.(pair, rules) ?? [])
        findings.push(toFinding(head, rule, report, level));
    }
  }
  return findings
    .filter((finding) => finding !== undefined)
    .map((finding) => ({ ...finding, details: { ...finding.details, isAboutChange: true } }));
}
