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

function collect({ subject, findings }: Run, rule: Rule, reports: Iterable<Report> = []): void {
  for (const report of reports) {
    if (suppress(rule, report)) continue;
    const level = subject.level(rule.id);
    const finding = toFinding(subject.workspace, rule, report, level, subject.name);
    if (finding) findings.push(finding);
    if (rule.oncePerFile) break;
  }
}

function checkWhole(run: Run, rule: Rule): void {
  const { subject } = run;
  collect(run, rule, rule.checkSubject?.(subject));
  if (subject instanceof Skill) collect(run, rule, rule.checkSkill?.(subject));
}

function checkFiles(run: Run, rule: Rule): void {
  const { subject } = run;
  if (!rule.checkDocument && !rule.checkFile) return;
  for (const document of subject.documents) {
    collect(run, rule, rule.checkDocument?.(document, subject));
    if (subject instanceof Skill) collect(run, rule, rule.checkFile?.(document, subject));
  }
}

/**
 * The stages that keep the order of the rules from mattering. Pins are evaluated in the first, so
 * every check of a file finds the same files loaded. The last sees all that was read or silenced.
 */
const STAGES: readonly ((run: Run, rule: Rule) => void)[] = [
  checkWhole,
  checkFiles,
  (run, rule) => collect(run, rule, rule.checkLast?.(run.subject)),
];

/** A rule runs on all the subjects before the next starts, which keeps its code in the cache. */
export function runRules<S extends Subject>(
  subjects: readonly S[],
  rules: readonly Rule[],
): Run<S>[] {
  const runs = subjects.map((subject): Run<S> => ({ subject, findings: [] }));
  for (const stage of STAGES) {
    for (const rule of rules) {
      for (const run of runs) stage(run, rule);
    }
  }
  return runs;
}
