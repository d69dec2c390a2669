/** Lints a selection: its skills one at a time, then its documents, and then what belongs to neither. */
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
import { runOnProjects, runOnSubject, type BaseOf } from "./run.js";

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
  return runOnSubject(subject, rules, baseOf).sort(byRule);
}

/** The most that is held at once, or one skill if that is more. */
const BATCH = { skills: 16, files: 32 } as const;

/** Doing one step for several skills in a row keeps its code in the processor's cache. */
function* readInBatches(workspace: Workspace, refs: readonly SkillRef[]): Generator<Skill> {
  for (let next = 0; next < refs.length;) {
    const batch: Skill[] = [];
    let files = 0;
    while (next < refs.length && batch.length < BATCH.skills && files < BATCH.files) {
      const skill = new Skill(workspace, refs[next++]!);
      batch.push(skill);
      files += skill.markdownPaths.length;
    }
    for (const skill of batch) void skill.pins;
    // Only a file that has been asked for is counted, or reported as unreadable.
    for (const skill of batch) void skill.documents;
    yield* batch;
  }
}

/** Skills are read a few at a time and let go, so memory grows only with the findings. */
export function lintEach(
  workspace: Workspace,
  refs: readonly SkillRef[],
  rules: readonly Rule[],
  hooks: LintHooks = {},
): Linted[] {
  return Array.from(readInBatches(workspace, refs), (skill) => {
    const findings = lintSubject(skill, rulesOf(skill.project, rules, workspace), hooks.baseOf);
    const linted = { findings, files: skill.loaded.size, pins: skill.pins.length };
    hooks.onSkill?.(skill);
    return linted;
  });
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
