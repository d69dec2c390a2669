/** From what a rule reports to the plain data that outlives the files. */
import { dirname } from "#path";
import type { Level } from "../config/rule-ids.js";
import type { Project } from "../project/project.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import { lineOf, type Location } from "../text/source.js";
import type { DetailedFinding, ExcerptLine, RelatedPlace } from "./finding.js";
import { fingerprintOf } from "./fingerprint.js";
import type { Report, Rule } from "./rule.js";
import { severityOf, waiverOf } from "./verdict.js";

const EXCERPT_LINES = 4;
const EXCERPT_WIDTH = 400;

/** A slice of a string keeps the whole alive, and findings outlive the files that they quote. */
const detach = (text: string): string => structuredClone(text);

function excerptOf(
  { source, start }: Location,
  firstLine: number,
  lastLine: number,
): ExcerptLine[] {
  const length = Math.min(lastLine - firstLine + 1, EXCERPT_LINES);
  return Array.from({ length }, (_, i) => {
    const line = source.line(firstLine + i);
    const from = i === 0 ? Math.max(line.start, start - EXCERPT_WIDTH) : line.start;
    const to = Math.min(line.end, from + 2 * EXCERPT_WIDTH);
    return { skipped: from - line.start, text: detach(source.slice({ start: from, end: to })) };
  });
}

/** Where `entryHelp` carries on the sentence, `help` has no full stop of its own. */
function textHelpOf({ help, entryHelp }: Report): string {
  return entryHelp === undefined || help.endsWith(".") ? help : `${help}.`;
}

/** A place in skillpin.yaml does not show which skill failed a default or an override. */
function messageOf({ at, pin, message }: Report, subject?: Subject): string {
  const isInherited =
    pin && subject instanceof Skill && subject.project.configPaths.includes(at.source.path);
  return isInherited ? `In the skill \`${subject.name}\`: ${message}` : message;
}

/** Undefined when the rule is off. */
export function toFinding(
  workspace: Workspace,
  rule: Rule,
  report: Report,
  level: Level | undefined,
  {
    subject,
    project = workspace.projectOf(dirname(report.at.source.path)),
  }: { subject?: Subject; project?: Project } = {},
): DetailedFinding | undefined {
  const { at, pin, before } = report;
  const severity = severityOf(rule, report, level);
  if (!severity) return undefined;
  const waiver = waiverOf(rule, report);
  const place = ({ source, start }: Location, message: string): RelatedPlace => ({
    path: workspace.show(source.path),
    ...source.position(start),
    message,
  });
  const entry = pin && place(pin.origin.at, "pinned here");
  const related = (report.related ?? []).map((each) => place(each.at, each.message));
  const start = at.source.position(at.start);
  const end = at.source.position(at.end);
  return {
    rule: rule.id,
    severity,
    skill: subject instanceof Skill ? subject.name : undefined,
    id: pin?.id ?? report.id,
    path: workspace.show(at.source.path),
    ...start,
    endLine: end.line,
    endColumn: end.column,
    message: detach(messageOf(report, subject)),
    help: report.help + (report.entryHelp ?? ""),
    why: pin?.why ?? report.why,
    fate: report.fate?.kind,
    before: before && {
      path: workspace.show(before.at.source.path),
      line: lineOf(before.at),
      text: detach(before.text),
    },
    related: entry ? [entry, ...related] : related,
    details: {
      excerpt: excerptOf(at, start.line, end.line),
      fix: report.fix,
      entry,
      textHelp: textHelpOf(report),
      isOwnPin: pin !== undefined && !project.configPaths.includes(pin.origin.at.source.path),
      canSuppress: waiver === "comment",
      fingerprint: fingerprintOf(rule, report, workspace, project, subject),
      canAccept: waiver !== "none",
      approval: structuredClone(report.approval),
    },
  };
}
