/** The closing lines of a run, for people. */
import type { DetailedFinding, DetailedResult, NewlyAccepted } from "../engine/finding.js";
import { groupBy } from "../text/groups.js";
import { figure, listOf, plural, shorten } from "../text/messages.js";
import { inert, paint, type Terminal } from "./terminal.js";
import { wrap } from "./width.js";

/** The findings of each rule and severity, errors first and then the commonest. */
export function groupsOf(findings: readonly DetailedFinding[]): [string, DetailedFinding[]][] {
  const titleOf = ({ severity, rule }: DetailedFinding): string => `${severity}[${rule}]`;
  const rank = ([first]: DetailedFinding[]): number => Number(first?.severity === "warning");
  return groupBy(findings, titleOf)
    .sort((a, b) => rank(a) - rank(b) || b.length - a.length)
    .map((group) => [titleOf(group[0]), group]);
}

/** The same change in many files is one item. */
export const itemsAmong = (
  accepted: readonly NewlyAccepted[],
): (NewlyAccepted & { paths: string[] })[] =>
  groupBy(accepted, ({ rule, text, reason }) => JSON.stringify([rule, text, reason])).map(
    (group) => ({
      ...group[0],
      paths: [...new Set(group.map(({ path }) => path))],
    }),
  );

/** A reviewer must see what a change accepted, or the change could pass by accepting itself. */
function newlyAcceptedLines({ newlyAccepted = [] }: DetailedResult): string[] {
  if (newlyAccepted.length === 0) return [];
  const lines = itemsAmong(newlyAccepted).map(({ paths, rule, text, reason }) =>
    inert(
      `- ${listOf(paths, "and", 3)}: ${text && `${shorten(text, 600)} `}[${rule}] Reason: ${reason}`,
    ),
  );
  return [`This change accepts ${plural(newlyAccepted.length, "finding")}:`, ...lines];
}

/** Such as "3 skills and 1 document". */
export function countSubjects(skills: number, documents: number): string {
  if (documents === 0) return plural(skills, "skill");
  return `${skills > 0 ? `${plural(skills, "skill")} and ` : ""}${plural(documents, "document")}`;
}

function verdict({ summary }: DetailedResult, terminal: Terminal): string {
  const { skills, documents, files, pins, errors, warnings } = summary;
  const checked = `${countSubjects(skills, documents)} (${plural(files, "file")}, ${plural(pins, "pin")})`;
  const counts = [
    errors > 0 && paint(terminal, plural(errors, "error"), "bold", "red"),
    warnings > 0 && paint(terminal, plural(warnings, "warning"), "bold", "yellow"),
  ].filter(Boolean);
  const where = skills + documents > 0 ? ` in ${checked}` : "";
  if (counts.length > 0) return `Found ${counts.join(" and ")}${where}.`;
  if (skills + documents === 0) return "No skills to check.";
  return `${paint(terminal, "All checks passed", "bold", "green")} in ${checked}.`;
}

export const skippedNote = (count: number): string =>
  `Skipped ${plural(count, "skill")} in test or fixture folders. Give such a folder as a PATH to lint it.`;

/** @param advice More lines to end with. */
export function formatSummary(
  result: DetailedResult,
  terminal: Terminal,
  advice: readonly string[] = [],
): string {
  const { accepted, skipped } = result.summary;
  const fixable = result.findings.filter((finding) => finding.details.fix).length;
  const notes = [
    accepted > 0 && `Left out ${plural(accepted, "accepted finding")}.`,
    skipped > 0 && skippedNote(skipped),
    fixable > 0 && `${fixable} can be fixed with \`--fix\`.`,
    ...advice,
  ].filter((note) => note !== false);
  return [
    ...newlyAcceptedLines(result),
    verdict(result, terminal),
    ...notes.map((note) => wrap(note, terminal.columns)),
  ].join("\n");
}

/** @param hidden The findings that were not printed. */
export function formatCounts(
  findings: readonly DetailedFinding[],
  hidden: ReadonlySet<DetailedFinding>,
  terminal: Terminal,
): string {
  const width = figure(findings.length).length;
  const rows = groupsOf(findings).map(([title, group]) => {
    const rest = group.filter((finding) => hidden.has(finding)).length;
    const note = rest > 0 ? paint(terminal, ` (${figure(rest)} not shown)`, "dim") : "";
    return `${figure(group.length).padStart(width)}  ${title}${note}`;
  });
  return rows.join("\n");
}
