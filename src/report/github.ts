/** Workflow commands, and the job summary that holds what a step's ten annotations of each kind cannot. */
import type { DetailedFinding, Finding, LintResult } from "../engine/finding.js";
import { figure, plural } from "../text/messages.js";
import { explanation, plainMarkdown, withCommands } from "./explain.js";
import { countSubjects, itemsAmong } from "./summary.js";
import { inert } from "./terminal.js";
import type { Advised } from "./text.js";
import { byteLength } from "../text/bytes.js";

export interface Size {
  readonly path: string;
  readonly bytes: number;
  readonly maxBytes: number;
}

/** Of one table. GitHub drops a summary over 1 MiB, and three long tables must leave room for the diff. */
const MOST_ROW_BYTES = 250_000;
const MOST_BUDGETS = 5;

const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);

function annotation(finding: Finding, pathOf: (path: string) => string): string {
  const { severity, rule, line, endLine, column, endColumn, related } = finding;
  // GitHub takes columns only for a span on one line.
  const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
  const notes = related
    .map((place) => `\n${inert(`${place.message}: ${pathOf(place.path)}:${place.line}`)}`)
    .join("");
  return `::${severity} title=skillpin (${rule}),file=${property(inert(pathOf(finding.path)))},line=${line},endLine=${endLine}${columns}::${data(explanation(finding) + notes)}\n`;
}

/** @param pathOf From a finding's path to the repository's. */
export const formatGithub = ({ findings }: LintResult, pathOf: (path: string) => string): string =>
  findings.map((finding) => annotation(finding, pathOf)).join("");

function table(
  title: string,
  columns: readonly string[],
  rows: readonly (readonly string[])[],
): string[] {
  if (rows.length === 0) return [];
  let bytes = 0;
  const lines = rows
    .map((cells) => `| ${cells.join(" | ")} |`)
    .filter((line) => (bytes += byteLength(line)) < MOST_ROW_BYTES);
  const rest =
    rows.length > lines.length
      ? `\n\nAnd ${figure(rows.length - lines.length)} more, in the step's log.`
      : "";
  return [
    `### ${title}\n\n| ${columns.join(" | ")} |\n|${"---|".repeat(columns.length)}\n${lines.join("\n")}${rest}`,
  ];
}

/** The old or the new text, which may have several lines. */
const side = (text: string, ifEmpty: string): string =>
  text.split("\n").map(plainMarkdown).join("<br>") || ifEmpty;

export function formatJobSummary(
  { findings, summary, newlyAccepted = [], settling }: Advised,
  sizes: readonly Size[],
  pathOf: (path: string) => string,
): string {
  const isReview = ({ details }: DetailedFinding): boolean => details.isAboutChange === true;
  const columns = ["Severity", "Rule", "Where", "Finding"];
  const row = ({ severity, rule, path, line, message, why }: Finding): string[] => [
    severity,
    `\`${rule}\``,
    plainMarkdown(`${pathOf(path)}:${line}`),
    plainMarkdown(why ? `${message} Why: ${why}` : message),
  ];
  const errorsFirst = findings.toSorted(
    (a, b) => Number(b.severity === "error") - Number(a.severity === "error"),
  );
  const tightest = sizes
    .toSorted((a, b) => a.maxBytes - a.bytes - (b.maxBytes - b.bytes))
    .slice(0, MOST_BUDGETS);
  const parts = [
    "## skillpin",
    `${plural(summary.errors, "error")} and ${plural(summary.warnings, "warning")} in ${countSubjects(summary.skills, summary.documents)}, with ${plural(summary.pins, "pin")}.`,
    ...table(
      "What this change approves",
      ["Reason", "Old", "New", "Where", "Rule"],
      itemsAmong(newlyAccepted).map(({ reason, text, was = text, now, paths, rule }) => [
        plainMarkdown(reason),
        side(was, "<i>nothing</i>"),
        now === undefined ? "" : side(now, "<i>removed</i>"),
        paths.map((path) => plainMarkdown(pathOf(path))).join("<br>"),
        `\`${rule}\``,
      ]),
    ),
    ...(findings.some((each) => settling?.findings.has(each))
      ? [withCommands(`If the changes below are meant, ${settling?.how}`)]
      : []),
    ...table("Weakened pins and removed guards", columns, errorsFirst.filter(isReview).map(row)),
    ...table("Findings", columns, errorsFirst.filter((finding) => !isReview(finding)).map(row)),
    ...table(
      "Tightest budgets",
      [summary.documents > 0 ? "Skill or document" : "Skill", "Bytes", "Limit", "Headroom"],
      tightest.map(({ path, bytes, maxBytes }) => [
        plainMarkdown(pathOf(path)),
        ...[bytes, maxBytes, maxBytes - bytes].map(figure),
      ]),
    ),
  ];
  return `${parts.join("\n\n")}\n\n`;
}
