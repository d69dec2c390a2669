/** Runs rules on subjects, and applies severity and suppression to what they report. */
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { DetailedFinding } from "./finding.js";
import type { Report, Rule } from "./rule.js";
import { suppress } from "./suppression.js";
import { toFinding } from "./to-finding.js";

export interface Run<S extends Subject = Subject> {
  readonly subject: S;
  readonly findings: DetailedFinding[];
}

/** The first stands for them all, so it is about the whole file. */
const firstOf = (reports: readonly Report[]): Report[] =>
  reports.slice(0, 1).map((report) => ({ ...report, about: "" }));

function collect({ subject, findings }: Run, rule: Rule, reports?: Iterable<Report>): void {
  if (!reports) return;
  const all = [...reports];
  if (all.length === 0) return;
  // Every report meets the comments, or one that silences a later report would count as unused.
  const open = all.filter((report) => !suppress(rule, report));
  for (const report of rule.oncePerFile ? firstOf(open) : open) {
    const finding = toFinding(subject.workspace, rule, report, subject.level(rule.id), subject);
    if (finding) findings.push(finding);
  }
}

function checkWhole(run: Run, rule: Rule): void {
  const { subject } = run;
  collect(run, rule, rule.checkSubject?.(subject));
  if (subject instanceof Skill) collect(run, rule, rule.checkSkill?.(subject));
}

function checkFiles(run: Run, rule: Rule): void {
  const { subject } = run;
  for (const document of subject.documents) {
    collect(run, rule, rule.checkDocument?.(document, subject));
    if (subject instanceof Skill) collect(run, rule, rule.checkFile?.(document, subject));
  }
}

/**
 * A rule runs on all the subjects before the next starts, which keeps its code in the cache.
 * Three stages keep the order of the rules from mattering. Pins are evaluated in the first, so
 * every check of a file finds the same files loaded. The last sees all that was read or silenced.
 */
export function runRules<S extends Subject>(
  subjects: readonly S[],
  rules: readonly Rule[],
): Run<S>[] {
  const runs = subjects.map((subject): Run<S> => ({ subject, findings: [] }));
  for (const rule of rules) {
    if (rule.checkSubject || rule.checkSkill) for (const run of runs) checkWhole(run, rule);
  }
  for (const rule of rules) {
    if (rule.checkDocument || rule.checkFile) for (const run of runs) checkFiles(run, rule);
  }
  for (const rule of rules) {
    if (rule.checkLast) for (const run of runs) collect(run, rule, rule.checkLast(run.subject));
  }
  return runs;
}
