/** The findings, the bytes and the diff, as elements. */
import type { BudgetReport } from "../src/budget/report.js";
import { wordRuns } from "../src/compare/word-diff.js";
import type { Finding } from "../src/engine/finding.js";
import type { Fold, Item, Wording } from "../src/report/diff-outline.js";
import { figure } from "../src/text/messages.js";
import { element, type Child } from "./dom.js";
import type { Compared } from "./jobs.js";

const MOST_ROWS = 500;

/** More rows than anyone reads would only make typing slow. */
function rows<T>(items: readonly T[], draw: (item: T) => HTMLElement): HTMLElement[] {
  const rest = items.length - MOST_ROWS;
  const more = rest > 0 ? [element("p", "dim", `And ${figure(rest)} more.`)] : [];
  return [...items.slice(0, MOST_ROWS).map(draw), ...more];
}

export function drawFindings(
  findings: readonly Finding[],
  goTo: (finding: Finding) => void,
): HTMLElement[] {
  if (findings.length === 0) return [element("p", "good", "No findings.")];
  return rows(findings, (finding) => {
    const { severity, rule, path, line, message, why, help } = finding;
    const place = element("code", "dim", ` ${rule} · ${path}:${line}`);
    const button = element(
      "button",
      "finding",
      element("span", "", element("b", severity, severity), place),
      element("span", "", message),
      ...(why ? [element("span", "", element("b", "", "Why: "), why)] : []),
      element("span", "dim", help),
    );
    button.onclick = () => goTo(finding);
    return button;
  });
}

export function drawSizes({ bytes, maxBytes, cut, ...report }: BudgetReport): HTMLElement[] {
  const sections = report.sections
    .filter((section) => section.bytes > 0)
    .map((section) => ({ ...section, name: section.heading ?? "(before the first heading)" }));
  const lost = sections.reduce((sum, { lostBytes }) => sum + lostBytes, 0);
  function part(className: string, size: number, name: string): HTMLElement {
    const made = element("span", className);
    made.style.width = `${(100 * size) / Math.max(bytes, maxBytes ?? 0)}%`;
    made.title = `${name}: ${figure(size)} bytes`;
    return made;
  }
  const parts = sections.map((section) => part("", section.bytes, section.name));
  const bar = element("div", "bar", ...parts);
  if (cut) bar.append(part("lost", lost, "Past the cut"));
  // The table says the same in words.
  bar.ariaHidden = "true";
  const table = sections.map(({ name, bytes, lostBytes }) =>
    element(
      "tr",
      "",
      element("td", "", name),
      element("td", "error", lostBytes > 0 ? `${figure(lostBytes)} past the cut` : ""),
      element("td", "", figure(bytes)),
    ),
  );
  const caption = cut ? [element("p", "error", `Cut on line ${cut.line}, by ${cut.label}.`)] : [];
  return [bar, ...caption, element("table", "", ...table)];
}

const marked = ({ before, after }: Wording): Child[] =>
  wordRuns(before, after).flatMap((run, index, runs): Child[] => {
    // After a removal, only the old side has the space that parts the two.
    if (run.isSame) return [runs[index - 1]?.after === "" ? run.before : run.after];
    const side = (tag: string, text: string): Child[] =>
      text ? [" ", element(tag, "", text.trim())] : [];
    return [...side("del", run.before), ...side("ins", run.after)];
  });

const LINE_TONES = { "-": "error", "+": "good", "=": "dim", "…": "dim" };

function drawItem({ where, label, from, copies, ...item }: Item): HTMLElement {
  const places = [...(from ? [`from ${from}`] : []), ...copies.map((copy) => `also in ${copy}`)];
  return element(
    "div",
    "change",
    element("code", "dim", [`${where} (${label})`, ...places].join(", ")),
    ...item.details.map((detail) => element("p", "dim", `${detail.name}: `, ...marked(detail))),
    ...item.lines.map(({ sign, text }) => element("pre", LINE_TONES[sign], `${sign} ${text}`)),
    ...item.sentences.map((sentence) => element("p", "", ...marked(sentence))),
    ...item.signals.map(({ name, meaning }) => element("p", "warning", `${name}: ${meaning}`)),
  );
}

function drawFolds(title: string, folds: readonly Fold[]): HTMLElement[] {
  const lines = rows(folds, ({ from, to, count }) =>
    element("p", "change", `${from} → ${from === to ? "another place in the file" : to}: ${count}`),
  );
  return folds.length > 0 ? [element("h3", "", title), ...lines] : [];
}

export function drawChanges({ summary, notes, sections, moves, renames }: Compared): HTMLElement[] {
  const [verdict = "", ...closing] = summary;
  return [
    element("p", "", element("b", "", verdict)),
    ...[...closing, ...notes].map((line) => element("p", "dim", line)),
    ...sections.map(({ group, title, count, items }) =>
      element(
        "div",
        group,
        element("h3", "", `${title} (${figure(count)})`),
        ...rows(items, drawItem),
      ),
    ),
    ...drawFolds("Moved as it was", moves),
    ...drawFolds("Renamed throughout", renames),
  ];
}
