/** Lints a selection: its skills a batch at a time, then its documents, and then what belongs to neither. */
import { dirname } from "#path";
import type { SkillRef } from "../project/discovery.js";
import { DocumentSubject } from "../project/document-subject.js";
import type { Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import { withoutAccepted, type AcceptOptions } from "./acceptance.js";
import type { DetailedFinding, DetailedResult } from "./finding.js";
import { byRule, resultOf } from "./result.js";
import type { Rule } from "./rule.js";
import { runRules } from "./run.js";
import { toFinding } from "./to-finding.js";

export interface LintHooks {
  /** Called with each skill once it has been linted, before it is let go. */
  onSkill?(skill: Skill): void;
  onDocument?(document: DocumentSubject): void;
}

/** All that is kept of a linted skill. It is plain data, so it can come from another thread. */
export interface Linted {
  readonly findings: readonly DetailedFinding[];
  readonly files: number;
  readonly pins: number;
}

/** The most that is held at once, or one skill if that is more. A larger batch would outlive V8's young heap. */
export const BATCH = { skills: 32, characters: 40_000 } as const;

/** By rule, and then in the order that each rule gave them. */
export function lintSubject(subject: Subject, rules: readonly Rule[]): DetailedFinding[] {
  return runRules([subject], rules)
    .flatMap((run) => run.findings)
    .sort(byRule);
}

function* batchesOf(workspace: Workspace, refs: readonly SkillRef[]): Generator<Skill[]> {
  let batch: Skill[] = [];
  let characters = 0;
  for (const ref of refs) {
    const skill = new Skill(workspace, ref);
    batch.push(skill);
    for (const { text } of skill.documents) characters += text.length;
    if (batch.length < BATCH.skills && characters <= BATCH.characters) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  yield batch;
}

/** Skills are read a batch at a time and let go, so memory grows only with the findings. */
export function lintEach(
  workspace: Workspace,
  refs: readonly SkillRef[],
  rules: readonly Rule[],
  hooks: LintHooks = {},
): Linted[] {
  const linted: Linted[] = [];
  for (const batch of batchesOf(workspace, refs)) {
    for (const { subject, findings } of runRules(batch, rules)) {
      linted.push({ findings, files: subject.loaded.size, pins: subject.pins.length });
      hooks.onSkill?.(subject);
    }
  }
  return linted;
}

/** Adds the documents, and what belongs to no one subject. Accepted findings are still among the result's. */
export function conclude(
  workspace: Workspace,
  selection: Selection,
  rules: readonly Rule[],
  skills: readonly Linted[],
  hooks: LintHooks = {},
): DetailedResult {
  const documents = selection.documents.map((ref): Linted => {
    const subject = new DocumentSubject(workspace, ref);
    const findings = lintSubject(subject, rules);
    hooks.onDocument?.(subject);
    return { findings, files: 1, pins: subject.pins.length };
  });
  const linted = [...skills, ...documents];
  const findings = linted.flatMap((each) => each.findings);
  for (const rule of rules) {
    for (const report of rule.checkProject?.(selection, workspace) ?? []) {
      const project = report.project ?? workspace.projectOf(dirname(report.at.source.path));
      const finding = toFinding(workspace, rule, report, project.level(rule.id));
      if (finding) findings.push(finding);
    }
  }
  const total = (key: "files" | "pins"): number => linted.reduce((sum, each) => sum + each[key], 0);
  return resultOf(findings, {
    skills: skills.length,
    documents: documents.length,
    files: total("files"),
    pins: total("pins"),
    accepted: 0,
    skipped: selection.skipped.length,
  });
}

export function lint(
  workspace: Workspace,
  selection: Selection,
  rules: readonly Rule[],
  options: LintHooks & AcceptOptions = {},
): DetailedResult {
  const skills = lintEach(workspace, selection.skills, rules, options);
  const all = conclude(workspace, selection, rules, skills, options);
  return withoutAccepted(all, workspace, selection, options);
}
