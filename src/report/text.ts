/** Findings for people, laid out like rustc's. */
import type { DetailedFinding, DetailedResult } from "../engine/finding.js";
import { plural } from "../text/messages.js";
import {
  inert,
  keepEnd,
  keepStart,
  paint,
  widthOf,
  wrap,
  type Style,
  type Terminal,
} from "./terminal.js";

const PIPE_COLUMNS = 120;

/** The part of a long line around its span, and the span's place in that part. */
function window(
  line: string,
  start: number,
  end: number,
  room: number,
): { text: string; pad: number; width: number } {
  let before = inert(line.slice(0, start));
  const marked = inert(line.slice(start, end));
  const after = inert(line.slice(end));
  const lead = Math.max(12, Math.min(room - widthOf(marked) - 2, room - 30));
  if (widthOf(before + marked + after) > room && widthOf(before) > lead)
    before = keepEnd(before, lead);
  const pad = widthOf(before);
  const whole = before + marked + after;
  const text = widthOf(whole) > room ? keepStart(whole, room) : whole;
  return { text, pad, width: Math.max(1, Math.min(widthOf(marked), room - pad)) };
}

function excerptLines(
  finding: DetailedFinding,
  terminal: Terminal,
  gutter: number,
  tone: Style,
): string[] {
  const { excerpt } = finding.details;
  if (excerpt.every(({ text }) => text.trim() === "")) return [];
  const bar = (label = ""): string =>
    paint(terminal, `${label.padStart(gutter)} |`, "bold", "blue");
  const lines = excerpt.flatMap(({ text: line, skipped }, index) => {
    const number = finding.line + index;
    const start = index === 0 ? finding.column - 1 - skipped : line.search(/\S|$/);
    const end = number === finding.endLine ? finding.endColumn - 1 - skipped : line.length;
    const { text, pad, width } = window(
      line,
      start,
      Math.max(start, end),
      Math.max(40, (terminal.columns ?? PIPE_COLUMNS) - gutter - 3),
    );
    return [
      `${bar(String(number))} ${text}`.trimEnd(),
      ...(line.trim() === ""
        ? []
        : [`${bar()} ${" ".repeat(pad)}${paint(terminal, "^".repeat(width), "bold", tone)}`]),
    ];
  });
  return [bar(), ...lines, finding.line + excerpt.length <= finding.endLine ? `${bar()} …` : bar()];
}

export function formatFinding(finding: DetailedFinding, terminal: Terminal): string {
  const tone = finding.severity === "error" ? "red" : "yellow";
  const gutter = String(finding.line + finding.details.excerpt.length - 1).length;
  const title = `${finding.severity}[${finding.rule}]`;
  const note = (label: string, text: string): string =>
    `${" ".repeat(gutter)} ${paint(terminal, "=", "bold", "blue")} ${paint(terminal, `${label}:`, "bold")} ${wrap(inert(text), terminal.columns, gutter + label.length + 5, gutter + 3)}`;
  return [
    `${paint(terminal, title, "bold", tone)}: ${paint(terminal, wrap(inert(finding.message), terminal.columns, title.length + 2, 2), "bold")}`,
    `${" ".repeat(gutter)}${paint(terminal, "-->", "bold", "blue")} ${inert(finding.path)}:${finding.line}:${finding.column}`,
    ...excerptLines(finding, terminal, gutter, tone),
    ...(finding.why ? [note("why", finding.why)] : []),
    ...finding.related.map(({ path, line, column, message }, index) =>
      note(
        "note",
        `${index === 0 && finding.id ? `\`${finding.id}\` is ` : ""}${message}: ${path}:${line}:${column}`,
      ),
    ),
    note("help", finding.help),
  ].join("\n");
}

export function formatSummary({ findings, summary }: DetailedResult, terminal: Terminal): string {
  const { skills, files, pins, errors, warnings } = summary;
  const checked = `${plural(skills, "skill")} (${plural(files, "file")}, ${plural(pins, "pin")})`;
  if (errors + warnings === 0)
    return skills === 0
      ? "No skills to check."
      : `${paint(terminal, "All checks passed", "bold", "green")} in ${checked}.`;
  const counts = [
    errors > 0 && paint(terminal, plural(errors, "error"), "bold", "red"),
    warnings > 0 && paint(terminal, plural(warnings, "warning"), "bold", "yellow"),
  ];
  const fixable = findings.filter((finding) => finding.details.fix).length;
  const moved = findings.filter((finding) => finding.fate === "moved").length;
  return [
    `Found ${counts.filter(Boolean).join(" and ")} in ${checked}.`,
    ...(fixable > 0 ? [`${fixable} can be fixed with \`--fix\`.`] : []),
    ...(moved > 0
      ? [
          `${plural(moved, "pinned phrase")} only moved. If that was meant, run \`skillpin update\`.`,
        ]
      : []),
  ].join("\n");
}

export function formatText(result: DetailedResult, terminal: Terminal): string {
  return `${[...result.findings.map((finding) => formatFinding(finding, terminal)), formatSummary(result, terminal)].join("\n\n")}\n`;
}
