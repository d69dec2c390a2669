/** Lints a selection: its skills in batches, then its documents, and then what belongs to neither. */
import type { SkillRef } from "../project/discovery.js";
import { DocumentSubject } from "../project/document-subject.js";
import type { Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import { withoutAccepted, type AcceptOptions } from "./acceptance.js";
import type { DetailedFinding, DetailedResult } from "./finding.js";
import { rulesOf } from "./project-rules.js";
import { byRule, resultOf } from "./result.js";
import type { Rule } from "./rule.js";
import { runOnProjects, runOnSubjects, type BaseOf } from "./run.js";

export interface LintHooks {
  /** Called with each skill once it has been linted, before it is let go. */
  onSkill?(skill: Skill): void;
  onDocument?(document: DocumentSubject): void;
  readonly baseOf?: BaseOf;
}

/** All that is kept of a linted skill. */
export interface Linted {
  readonly findings: readonly DetailedFinding[];
  readonly files: number;
  readonly pins: number;
}

/** By rule, and then in the order that each rule gave them. */
export function lintSubject(
  subject: Subject,
  rules: readonly Rule[],
  baseOf?: BaseOf,
): DetailedFinding[] {
  return runOnSubjects([subject], rules, baseOf).flat().sort(byRule);
}

/** The most that is held at once, or one skill if that is more. */
const BATCH = { skills: 16, files: 48 } as const;

/** Each batch is of one project, and so has one set of rules. */
function* batchesOf(workspace: Workspace, refs: readonly SkillRef[]): Generator<Skill[]> {
  let batch: Skill[] = [];
  let files = 0;
  for (const ref of refs) {
    const skill = new Skill(workspace, ref);
    const isFull = batch.length >= BATCH.skills || files >= BATCH.files;
    if (isFull || (batch[0] && batch[0].project !== skill.project)) {
      yield batch;
      [batch, files] = [[], 0];
    }
    batch.push(skill);
    files += skill.markdownPaths.length;
  }
  if (batch.length > 0) yield batch;
}

function lintBatch(batch: readonly Skill[], rules: readonly Rule[], hooks: LintHooks): Linted[] {
  const { project, workspace } = batch[0]!;
  // Doing one step for several skills in a row keeps its code in the processor's cache.
  for (const skill of batch) void skill.pins;
  for (const skill of batch) void skill.documents;
  const found = runOnSubjects(batch, rulesOf(project, rules, workspace), hooks.baseOf);
  return batch.map((skill, index) => {
    const findings = found[index]!.sort(byRule);
    const linted = { findings, files: skill.loaded.size, pins: skill.pins.length };
    hooks.onSkill?.(skill);
    return linted;
  });
}

/** Skills are read a batch at a time and let go, so memory grows only with the findings. */
export function lintEach(
  workspace: Workspace,
  refs: readonly SkillRef[],
  rules: readonly Rule[],
  hooks: LintHooks = {},
): Linted[] {
  return Array.from(batchesOf(workspace, refs), (batch) => lintBatch(batch, rules, hooks)).flat();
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
    const findings = lintSubject(subject, rulesOf(ref.project, rules, workspace), hooks.baseOf);
    hooks.onDocument?.(subject);
    return { findings, files: 1, pins: subject.pins.length };
  });
  const linted = [...skills, ...documents];
  const findings = [
    ...linted.flatMap((each) => each.findings),
    ...runOnProjects(workspace, selection, rules),
  ];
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
