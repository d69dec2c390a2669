/** Runs the rules that compare with a base. */
import type { DetailedFinding } from "../engine/finding.js";
import type { Report, Rule, RuleInfo } from "../engine/rule.js";
import { toFinding } from "../engine/to-finding.js";
import type { Workspace } from "../project/workspace.js";
import type { Change, ProjectChange, SkillChange } from "./change.js";

export interface ChangeRule extends Rule {
  /** Whether its level is the base's, so that a change cannot switch off its own review. */
  readonly levelFromBase?: boolean;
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
  for (const pair of change.skills()) {
    const now = pair.after ?? pair.before;
    for (const rule of rules) {
      const level = (rule.levelFromBase ? pair.before : now).level(rule.id);
      for (const report of rule.checkSkillChange?.(pair, rules) ?? [])
        findings.push(toFinding(head, rule, report, level, now));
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
