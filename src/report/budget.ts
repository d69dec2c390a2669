/** The budget report for people: a bar for each section, or a table of skills. */
import type { BudgetReport, SectionSize } from "../budget/report.js";
import { figure, listOf, plural } from "../text/messages.js";
import { countSubjects } from "./summary.js";
import { inert, paint, type Terminal } from "./terminal.js";
import { fit, widthOf, wrap } from "./width.js";

const MOST_IN_DETAIL = 3;
/** Of the table's bytes, limit, headroom, floor and references. */
const CELL_WIDTHS = [8, 8, 10, 7, 11];

const columnsOf = (terminal: Terminal): number =>
  Math.min(100, Math.max(50, terminal.columns ?? 80));
const headroomOf = ({ bytes, maxBytes }: BudgetReport): number =>
  maxBytes === null ? Infinity : maxBytes - bytes;

/** The lost part has its own character, so that it shows without colour. */
function bar(kept: number, lost: number, bytesPerCell: number, terminal: Terminal): string {
  const cells = Math.max(1, Math.round((kept + lost) / bytesPerCell));
  const lostCells = lost === 0 ? 0 : Math.min(cells, Math.max(1, Math.round(lost / bytesPerCell)));
  return (
    paint(terminal, "█".repeat(cells - lostCells), "green") +
    paint(terminal, "░".repeat(lostCells), "red")
  );
}

function sectionRows(report: BudgetReport, terminal: Terminal): string[] {
  const columns = columnsOf(terminal);
  const sections = report.sections.filter((section) => section.bytes > 0);
  const top = Math.min(...sections.map((section) => section.depth || 6));
  const label = ({ heading, depth }: SectionSize): string =>
    heading === null ? "(before the first heading)" : "  ".repeat(depth - top) + inert(heading);
  const labelWidth = Math.min(
    Math.floor(columns * 0.45),
    Math.max(7, ...sections.map((section) => widthOf(label(section)))),
  );
  const bytesPerCell =
    Math.max(1, ...sections.map((section) => section.bytes)) / (columns - labelWidth - 17);
  const rows = sections.map(
    (section) =>
      `${String(section.line).padStart(5)}  ${fit(label(section), labelWidth)}${figure(section.bytes).padStart(8)}  ${bar(section.bytes - section.lostBytes, section.lostBytes, bytesPerCell, terminal)}`,
  );
  if (report.cut) {
    const firstLost = sections.findIndex((section) => section.lostBytes === section.bytes);
    const rule = fit(
      `${"─".repeat(5)}  ${report.cut.label}, line ${report.cut.line} `,
      columns,
    ).replace(/ {2,}$/, (rest) => ` ${"─".repeat(rest.length - 1)}`);
    rows.splice(firstLost < 0 ? rows.length : firstLost, 0, paint(terminal, rule, "red"));
  }
  return [paint(terminal, ` line  ${fit("section", labelWidth)}   bytes`, "dim"), ...rows];
}

function formatSkill(report: BudgetReport, terminal: Terminal): string {
  const { bytes, maxBytes, allowance, floor, floorBlocks, cut, sections } = report;
  const headroom = headroomOf(report);
  const fact = (name: string, text: string): string =>
    `${paint(terminal, name.padEnd(12), "bold")}${wrap(inert(text), columnsOf(terminal), 12, 12)}`;
  const lostBytes = sections.reduce((sum, section) => sum + section.lostBytes, 0);
  const lostSections = sections.filter(
    (section) => section.bytes > 0 && section.lostBytes === section.bytes,
  ).length;
  const lost = [
    `${figure(lostBytes)} bytes`,
    lostSections > 0 && plural(lostSections, "whole section"),
    cut?.lostPins.length &&
      `${plural(cut.lostPins.length, "pin")}: ${listOf(cut.lostPins, "and", 5)}`,
  ];
  const excused =
    allowance === null
      ? ""
      : `; \`over_budget\` allows ${allowance === "any" ? "any size" : figure(allowance)}`;
  const references =
    report.referenceFiles === 0
      ? "none"
      : `${figure(report.referenceBytes)} bytes in ${plural(report.referenceFiles, "file")}, outside the budget`;
  const blocks = listOf(floorBlocks.map((block) => `${block.label} (${figure(block.bytes)})`));
  return [
    report.isDocument
      ? paint(terminal, inert(report.path), "bold")
      : `${paint(terminal, inert(report.name), "bold")}  ${inert(report.path)}`,
    "",
    ...sectionRows(report, terminal),
    "",
    fact(
      "Size",
      `${figure(bytes)}${maxBytes === null ? "" : ` of ${figure(maxBytes)}`} bytes, an estimated ${plural(report.tokens, "token")}`,
    ),
    fact(
      "Headroom",
      maxBytes === null
        ? "no byte limit applies"
        : headroom >= 0
          ? `${figure(headroom)} bytes`
          : `none: ${figure(-headroom)} bytes over${excused}`,
    ),
    ...(cut ? [fact("Lost", lost.filter(Boolean).join(", "))] : []),
    fact(
      "Floor",
      `${figure(floor)} bytes${floor > (maxBytes ?? Infinity) ? ", itself over the limit" : ""}${blocks && `: ${blocks}`}`,
    ),
    ...(report.isDocument ? [] : [fact("References", references)]),
  ].join("\n");
}

function formatTable(reports: readonly BudgetReport[], terminal: Terminal): string {
  const columns = columnsOf(terminal);
  const nameWidth = Math.min(
    columns - 48,
    Math.max(5, ...reports.map((report) => widthOf(inert(report.name)))),
  );
  const barWidth = Math.max(0, columns - nameWidth - 47);
  const row = (name: string, cells: string[]): string =>
    fit(name, Math.max(8, nameWidth)) +
    cells.map((cell, i) => cell.padStart(CELL_WIDTHS[i] ?? 0)).join("");
  const rows = tightestFirst(reports).map((report) => {
    const { bytes, maxBytes } = report;
    const headroom = headroomOf(report);
    const cells = [
      figure(bytes),
      maxBytes === null ? "-" : figure(maxBytes),
      maxBytes === null ? "-" : figure(headroom),
      figure(report.floor),
      report.isDocument ? "-" : figure(report.referenceBytes),
    ];
    const fill =
      maxBytes === null || barWidth < 5
        ? ""
        : `  ${bar(Math.min(bytes, maxBytes), Math.max(0, -headroom), Math.max(bytes, maxBytes) / barWidth, terminal)}`;
    return (
      paint(terminal, row(inert(report.name), cells), ...(headroom < 0 ? (["red"] as const) : [])) +
      fill
    );
  });
  const over = reports.filter((report) => headroomOf(report) < 0).length;
  const documents = reports.filter(({ isDocument }) => isDocument).length;
  const summary = `${countSubjects(reports.length - documents, documents)}, ${over} over the limit. \`skillpin budget PATH\` shows one by section.`;
  return [
    paint(terminal, row("skill", ["bytes", "limit", "headroom", "floor", "references"]), "dim"),
    ...rows,
    "",
    wrap(summary, columns),
  ].join("\n");
}

const tightestFirst = (reports: readonly BudgetReport[]): BudgetReport[] =>
  reports.toSorted((a, b) => headroomOf(a) - headroomOf(b) || b.bytes - a.bytes);

export function formatBudgets(reports: readonly BudgetReport[], terminal: Terminal): string {
  if (reports.length === 0) return "No skills to measure.\n";
  return `${reports.length > MOST_IN_DETAIL ? formatTable(reports, terminal) : reports.map((report) => formatSkill(report, terminal)).join("\n\n")}\n`;
}
