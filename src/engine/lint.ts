/** Runs rules, and applies severity and suppression to what they report. */
import { dirname } from "node:path";
import type { Level } from "../config/rule-ids.js";
import { Document } from "../document/document.js";
import type { SkillRef } from "../project/discovery.js";
import type { Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";
import type { Location } from "../text/source.js";
import type { DetailedFinding, DetailedResult, RelatedPlace } from "./finding.js";
import type { Report, Rule } from "./rule.js";
import { NEVER_SUPPRESSED, suppress } from "./suppression.js";

export interface LintHooks {
  /** Called with each skill once it has been linted, before it is let go. */
  onSkill?(skill: Skill): void;
}

const EXCERPT_LINES = 4;
const EXCERPT_WIDTH = 400;

/** A slice of a string keeps the whole alive, and findings outlive the files that they quote. */
const detach = (text: string): string => Buffer.from(text, "utf16le").toString("utf16le");

export function toFinding(
  workspace: Workspace,
  rule: Rule,
  report: Report,
  level: Level | undefined,
  skill?: string,
): DetailedFinding | undefined {
  const { at, pin } = report;
  const severity = pin?.severity ?? level ?? report.severity ?? rule.severity;
  if (severity === "off") return undefined;
  const place = ({ source, start }: Location, message: string): RelatedPlace => ({
    path: workspace.show(source.path),
    ...source.position(start),
    message,
  });
  const start = at.source.position(at.start);
  const end = at.source.position(at.end);
  const lines = Math.min(end.line - start.line + 1, EXCERPT_LINES);
  return {
    rule: rule.id,
    severity,
    skill,
    id: pin?.id ?? report.id,
    path: workspace.show(at.source.path),
    ...start,
    endLine: end.line,
    endColumn: end.column,
    message: detach(report.message),
    help: report.help,
    why: pin?.why ?? report.why,
    fate: report.fate?.kind,
    related: [
      ...(pin ? [place(pin.origin.at, "pinned here")] : []),
      ...(report.related ?? []).map((each) => place(each.at, each.message)),
    ],
    details: {
      excerpt: Array.from({ length: lines }, (_, i) => {
        const line = at.source.line(start.line + i);
        const from = i === 0 ? Math.max(line.start, at.start - EXCERPT_WIDTH) : line.start;
        return {
          skipped: from - line.start,
          text: detach(
            at.source.slice({ start: from, end: Math.min(line.end, from + 2 * EXCERPT_WIDTH) }),
          ),
        };
      }),
      fix: report.fix,
    },
  };
}

function isSilenced(rule: Rule, { at, pin, severity }: Report): boolean {
  const isDeclaredLimit = rule.id.endsWith("-budget") && severity === "error";
  if (pin || isDeclaredLimit || NEVER_SUPPRESSED.includes(rule.id)) return false;
  return at.source instanceof Document && suppress(at.source, rule.id, at.start);
}

function collect(
  reports: Iterable<Report>,
  rule: Rule,
  skill: Skill,
  findings: DetailedFinding[],
): void {
  for (const report of reports) {
    if (isSilenced(rule, report)) continue;
    const finding = toFinding(skill.workspace, rule, report, skill.level(rule.id), skill.name);
    if (finding) findings.push(finding);
    if (rule.oncePerFile) break;
  }
}

/**
 * Rules run in the order given, so that one can look at what those before it loaded or silenced. Each runs on all the
 * skills before the next starts, which keeps its code in the processor's cache.
 */
function lintTogether(skills: readonly Skill[], rules: readonly Rule[]): DetailedFinding[][] {
  const readsFiles = rules.some((rule) => rule.checkFile);
  const documents = skills.map((skill) => (readsFiles ? skill.documents : []));
  const findings = skills.map((): DetailedFinding[] => []);
  for (const rule of rules) {
    skills.forEach((skill, i) => {
      if (rule.checkSkill) collect(rule.checkSkill(skill), rule, skill, findings[i]!);
      if (rule.checkFile)
        for (const document of documents[i]!)
          collect(rule.checkFile(document, skill), rule, skill, findings[i]!);
    });
  }
  return findings;
}

export const lintSkill = (skill: Skill, rules: readonly Rule[]): DetailedFinding[] =>
  lintTogether([skill], rules)[0]!;

/** All that is kept of a linted skill. It is plain data, so it can come from another thread. */
export interface Linted {
  readonly findings: readonly DetailedFinding[];
  readonly files: number;
  readonly pins: number;
}

/** The most that is held at once, or one skill if that is more. */
export const BATCH = { skills: 32, characters: 250_000 } as const;

/** Skills are read a batch at a time and let go, so memory grows only with the findings. */
export function lintEach(
  workspace: Workspace,
  refs: readonly SkillRef[],
  rules: readonly Rule[],
  hooks: LintHooks = {},
): Linted[] {
  const linted: Linted[] = [];
  const waiting: Skill[] = [];
  while (linted.length < refs.length) {
    for (const ref of refs.slice(linted.length + waiting.length, linted.length + BATCH.skills))
      waiting.push(new Skill(workspace, ref));
    let room: number = BATCH.characters;
    const last = waiting.findIndex(
      ({ documents }) => (room -= documents.reduce((sum, { text }) => sum + text.length, 0)) < 0,
    );
    const batch = waiting.splice(0, last < 0 ? waiting.length : last + 1);
    lintTogether(batch, rules).forEach((findings, i) => {
      const skill = batch[i]!;
      linted.push({ findings, files: skill.loaded.size, pins: skill.pins.length });
      hooks.onSkill?.(skill);
    });
  }
  return linted;
}

const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export function resultOf(
  found: readonly DetailedFinding[],
  counts: { skills: number; files: number; pins: number },
): DetailedResult {
  const findings = found.toSorted(
    (a, b) =>
      compare(a.path, b.path) || a.line - b.line || a.column - b.column || compare(a.rule, b.rule),
  );
  const errors = findings.filter((finding) => finding.severity === "error").length;
  return {
    version: 1,
    findings,
    summary: {
      skills: counts.skills,
      files: counts.files,
      pins: counts.pins,
      errors,
      warnings: findings.length - errors,
    },
  };
}

/** Adds what belongs to no one skill. */
export function conclude(
  workspace: Workspace,
  selection: Selection,
  rules: readonly Rule[],
  skills: readonly Linted[],
): DetailedResult {
  const findings = skills.flatMap((skill) => skill.findings);
  for (const rule of rules) {
    for (const report of rule.checkProject?.(selection, workspace) ?? []) {
      const finding = toFinding(
        workspace,
        rule,
        report,
        workspace.projectOf(dirname(report.at.source.path)).level(rule.id),
      );
      if (finding) findings.push(finding);
    }
  }
  const total = (key: "files" | "pins"): number =>
    skills.reduce((sum, skill) => sum + skill[key], 0);
  return resultOf(findings, { skills: skills.length, files: total("files"), pins: total("pins") });
}

export function lint(
  workspace: Workspace,
  selection: Selection,
  rules: readonly Rule[],
  hooks: LintHooks = {},
): DetailedResult {
  return conclude(workspace, selection, rules, lintEach(workspace, selection.skills, rules, hooks));
}
