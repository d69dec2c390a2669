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

/**
 * Three stages keep the order of the rules from mattering. Pins are evaluated in the first, so
 * every check of a file finds the same files loaded. The last sees all that was read or silenced.
 */
export function runOnSubject(
  subject: Subject,
  rules: readonly Rule[],
  baseOf?: BaseOf,
): DetailedFinding[] {
  const { workspace, project } = subject;
  let before: Subject | undefined;
  const base = (): Subject | undefined => (before ??= baseOf?.(subject));
  const whole: Occasion = { rules, workspace, project, subject, base };
  const skill = subject instanceof Skill ? new LintedSkill(subject) : undefined;
  const findings: DetailedFinding[] = [];
  function run(rule: Rule, hook: (context: Context) => void, occasion = whole): void {
    for (const finding of check(rule, subject.level(rule.id), occasion, hook))
      findings.push(finding);
  }
  const runWhole = (rule: Rule): void =>
    run(rule, (context) => rule.checkSubject?.(subject, context));

  for (const rule of rules) {
    if (rule.checkSubject && !rule.runsLast) runWhole(rule);
    if (rule.checkSkill && skill) run(rule, (context) => rule.checkSkill?.(skill, context));
  }
  const fileRules = rules.filter((rule) => rule.checkFile);
  for (const document of fileRules.length > 0 ? subject.documents : []) {
    const file = new LintedFile(document, subject, skill);
    const occasion = { ...whole, document };
    for (const rule of fileRules) run(rule, (context) => rule.checkFile?.(file, context), occasion);
  }
  rules.filter((rule) => rule.runsLast).forEach(runWhole);
  return findings;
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
