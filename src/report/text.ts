/** Findings for people, laid out like rustc's. */
import type { DetailedFinding, DetailedResult } from "../engine/finding.js";
import { figure } from "../text/messages.js";
import { pluginsFlag } from "../text/shell.js";
import { formatCounts, formatSummary, groupsOf } from "./summary.js";
import { inert, paint, type Style, type Terminal } from "./terminal.js";
import { keepEnd, keepStart, widthOf, wrap } from "./width.js";

export interface Advised extends DetailedResult {
  /** The findings that one command settles, and how: a clause that starts with "run". */
  readonly settling?: { readonly findings: ReadonlySet<DetailedFinding>; readonly how: string };
  readonly hasPlugins?: boolean;
  /** Warnings that say again what a failing pin says. */
  readonly echoes?: readonly DetailedFinding[];
}

const PIPE_COLUMNS = 120;
const MOST_UNFOLDED = 30;
const SHOWN_OF_A_RULE = 5;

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
    ...(finding.help ? [note("help", finding.help)] : []),
  ].join("\n");
}

/** One line, which is never wrapped. */
function formatBriefly(finding: DetailedFinding, terminal: Terminal): string {
  const { severity, rule, path, line, column, message } = finding;
  const title = paint(
    terminal,
    `${severity}[${rule}]`,
    "bold",
    severity === "error" ? "red" : "yellow",
  );
  return `${title}: ${inert(path)}:${line}:${column}: ${inert(message)}`;
}

/** A built-in finding, as opposed to one about what the user declared or what a change lost. */
const isDebt = ({ details }: DetailedFinding): boolean =>
  details.canAccept && !details.isAboutChange;

function adviceOn(
  { findings, summary, hasAcceptedFile, hasPlugins, settling }: Advised,
  hidden: number,
): string[] {
  // Pins or a comparison show that the project is past its first run, so a finding may well be new.
  const isFirstRun =
    !hasAcceptedFile &&
    summary.pins === 0 &&
    !findings.some(({ details }) => details.isAboutChange);
  const settled = findings.filter((finding) => settling?.findings.has(finding)).length;
  return [
    settled > 1 &&
      inert(
        `To settle ${settled < findings.length ? `${figure(settled)} of these` : "these"}, if they are meant, ${settling?.how}`,
      ),
    hidden > 0 && `\`--verbose\` shows the other ${figure(hidden)}.`,
    isFirstRun &&
      findings.some(isDebt) &&
      `To be told only of new findings, record these: \`skillpin accept${pluginsFlag(hasPlugins)} --reason "Older than the linter."\``,
  ].filter((line) => line !== false);
}

/**
 * A long run shows a few findings of each built-in rule in full, unless it is `verbose`. Its other warnings are only
 * counted, and its other errors take a line each. So do most of a long list of what one command settles, unless the
 * pin has a `why` to show. Errors come last, where they do not scroll away.
 */
export function formatText(result: Advised, terminal: Terminal, verbose = false): string {
  const { findings, settling, echoes = [] } = result;
  const warnings = findings.filter(({ severity }) => severity === "warning");
  const errors = findings.filter(({ severity }) => severity === "error");
  const isLong = findings.length > MOST_UNFOLDED;
  const surplusOf = (some: readonly DetailedFinding[]): Set<DetailedFinding> => {
    const groups = groupsOf(isLong && !verbose ? some.filter(isDebt) : []);
    return new Set(groups.flatMap(([, group]) => group.slice(SHOWN_OF_A_RULE)));
  };
  const [hidden, brief] = [surplusOf(warnings), surplusOf(errors)];
  if (!verbose) for (const echo of echoes) if (warnings.includes(echo)) hidden.add(echo);
  const settled = verbose
    ? []
    : findings.filter((each) => settling?.findings.has(each) && !each.why && !hidden.has(each));
  for (const [, group] of groupsOf(settled))
    for (const finding of group.slice(SHOWN_OF_A_RULE)) brief.add(finding);
  const inFull = (some: readonly DetailedFinding[]): string[] =>
    some
      .filter((finding) => !hidden.has(finding) && !brief.has(finding))
      .map((finding) => formatFinding(finding, terminal));
  const inBrief = (some: readonly DetailedFinding[]): string =>
    some
      .flatMap((finding) => (brief.has(finding) ? formatBriefly(finding, terminal) : []))
      .join("\n");
  const blocks = [
    ...inFull(warnings),
    inBrief([...warnings, ...errors]),
    ...inFull(errors),
    ...(isLong ? [formatCounts(findings, hidden, terminal)] : []),
    formatSummary(result, terminal, adviceOn(result, hidden.size)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
