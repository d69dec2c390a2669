/** What the page asks of the core. Each job is a command, on files in memory. */
import { rules } from "../rules/index.js";
import { invalidInvariants } from "../rules/invalid-invariants.js";
import { unreadableFile } from "../rules/unreadable-file.js";
import { budgetOf, type BudgetReport } from "../src/budget/report.js";
import { Change } from "../src/change/change.js";
import { diffOf } from "../src/change/diff.js";
import { guardsLeftOut, refusalOf, scopesLeftOut } from "../src/commands/init-notes.js";
import { publicResult, type LintResult } from "../src/engine/finding.js";
import { lint, lintSubject } from "../src/engine/lint.js";
import { workspaceInMemory } from "../src/library.js";
import { select, selectTouched } from "../src/project/selection.js";
import { Skill } from "../src/project/skill.js";
import { outlineOf, type Outline } from "../src/report/diff-outline.js";
import { summaryOf } from "../src/report/diff-summary.js";
import { plural } from "../src/text/messages.js";
import type { Runtime } from "../src/text/runtime.js";
import { coverageOf } from "../src/upkeep/coverage.js";
import { planInit } from "../src/upkeep/init.js";
import { pinsSource } from "../src/upkeep/pins-source.js";
import type { State } from "./state.js";

export interface SkillFacts {
  readonly folder: string;
  /** Where its pins are, or would be written. */
  readonly pinsPath: string;
  readonly budget?: BudgetReport;
}

export interface Checked extends LintResult {
  readonly skills: readonly SkillFacts[];
}

export interface Compared extends Outline {
  readonly summary: readonly string[];
}

export interface Written {
  readonly files: Readonly<Record<string, string>>;
  readonly notes: readonly string[];
}

async function check({ files }: State, runtime: Runtime): Promise<Checked> {
  const workspace = workspaceInMemory(files, runtime);
  const selection = await select(workspace, ["."]);
  const result = publicResult(lint(workspace, selection, rules));
  const skills = selection.skills.map((ref) => {
    const skill = new Skill(workspace, ref);
    return {
      folder: workspace.show(skill.folder),
      pinsPath: workspace.show(pinsSource(skill).path),
      budget: skill.main && budgetOf(skill, skill.main),
    };
  });
  return { ...result, skills };
}

async function diff({ files, base }: State, runtime: Runtime): Promise<Compared> {
  const head = workspaceInMemory(files, runtime);
  const past = head.past(workspaceInMemory(base, runtime).files);
  const change = new Change(past, head, selectTouched(head, [head.cwd]), head.cwd);
  const result = {
    ...diffOf(change, (path) => head.show(path)),
    ref: "the version before",
    accepted: [],
  };
  return { ...outlineOf(result, true), summary: summaryOf(result, true, false) };
}

async function init(state: State, runtime: Runtime): Promise<Written> {
  const workspace = workspaceInMemory(state.files, runtime);
  const files: Record<string, string> = {};
  const notes: string[] = [];
  let pins = 0;
  for (const ref of (await select(workspace, ["."])).skills) {
    const skill = new Skill(workspace, ref);
    const { main } = skill;
    const faults = lintSubject(skill, [invalidInvariants, unreadableFile]);
    notes.push(...faults.map(({ path, line, message }) => `${path}:${line}: ${message}`));
    if (faults.length > 0 || !main) continue;
    const plan = planInit(skill, main, coverageOf(skill).files);
    const path = workspace.show(plan.path);
    notes.push(...scopesLeftOut(skill, plan), ...guardsLeftOut(skill, plan));
    if (plan.text === skill.pinsFile?.source.saved) continue;
    const refusal = refusalOf(skill, plan, Object.hasOwn(files, path));
    if (refusal) {
      notes.push(refusal);
      continue;
    }
    files[path] = plan.text;
    pins += plan.pins;
  }
  const written = Object.keys(files).length;
  if (written > 0) notes.unshift(`Wrote ${plural(pins, "pin")} in ${plural(written, "file")}.`);
  if (notes.length === 0) notes.push("Nothing to add: every guard sentence of SKILL.md is pinned.");
  return { files, notes };
}

export const JOBS = { check, diff, init };
export type Job = keyof typeof JOBS;
export type ResultOf<J extends Job> = Awaited<ReturnType<(typeof JOBS)[J]>>;
