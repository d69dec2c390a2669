/** A diff for people: the doubtful first. */
import type { Diff } from "../change/diff.js";
import { figure } from "../text/messages.js";
import { outlineOf, type Fold, type Group, type Item, type Line } from "./diff-outline.js";
import { summaryOf } from "./diff-summary.js";
import { inert, paint, type Style, type Terminal } from "./terminal.js";
import { splitLongWords, widthOf, wrap } from "./width.js";
import { markRuns, readsInline, sharedPart, wordRuns, type Marks } from "../compare/word-diff.js";

const WIDEST = 100;
/** When less than this is shared, brackets would clutter the sentence more than they tell. */
const LEAST_SHARED = 0.5;
const TONES: Partial<Record<Group, Style>> = { gone: "red", signalled: "yellow", added: "green" };
const LINE_TONES = { "-": "red", "+": "green", "=": "dim", "…": "dim" } as const;

/** Each word by itself, so that a style never runs over the end of a line. */
const paintWords = (terminal: Terminal, text: string, ...styles: Style[]): string =>
  text.replace(/\S+/g, (word) => paint(terminal, word, ...styles));

/** The brackets are those of `git diff --word-diff`. */
const brackets = (terminal: Terminal): Marks => ({
  same: (text) => text,
  removed: (text) => paintWords(terminal, `[-${text}-]`, "red"),
  added: (text) => paintWords(terminal, `{+${text}+}`, "green"),
});

/** On lines that start with `-` and `+`, colour is enough. */
const colours = (terminal: Terminal): Marks => ({
  same: (text) => text,
  removed: (text) => paintWords(terminal, text, "red"),
  added: (text) => paintWords(terminal, text, "green"),
});

const row = (terminal: Terminal, sign: string, text: string): string =>
  `  ${sign} ${wrap(text, terminal.columns, 4, 4)}`;

/** A path is left whole, to be clicked or copied. A sentence's long piece of code is not. */
const proseRow = (terminal: Terminal, sign: string, text: string): string =>
  row(terminal, sign, terminal.columns ? splitLongWords(text, terminal.columns - 4) : text);

function sentenceRows(before: string, after: string, terminal: Terminal): string[] {
  const minus = (text: string): string =>
    proseRow(terminal, paint(terminal, "-", "bold", "red"), text);
  const plus = (text: string): string =>
    proseRow(terminal, paint(terminal, "+", "bold", "green"), text);
  if (!after) return [minus(before)];
  if (!before) return [plus(after)];
  if (before === after) return [proseRow(terminal, "=", after)];
  const runs = wordRuns(before, after);
  if (readsInline(runs))
    return [proseRow(terminal, "~", markRuns(runs, "both", brackets(terminal)))];
  const marks =
    terminal.color || sharedPart(runs) < LEAST_SHARED ? colours(terminal) : brackets(terminal);
  return [minus(markRuns(runs, "before", marks)), plus(markRuns(runs, "after", marks))];
}

function detailRow({ name, before, after }: Item["details"][number], terminal: Terminal): string {
  const text =
    before === after
      ? paintWords(terminal, inert(after), "dim")
      : markRuns(wordRuns(inert(before), inert(after)), "both", brackets(terminal));
  return proseRow(terminal, " ", `${paint(terminal, `${name}:`, "dim")} ${text}`);
}

/** Code keeps its spaces, so it is not wrapped. */
const lineRow = ({ sign, text }: Line, terminal: Terminal): string =>
  `  ${paint(terminal, `${sign} ${inert(text.replaceAll("\t", "    "))}`, LINE_TONES[sign])}`;

function formatItem(item: Item, terminal: Terminal): string {
  const where = paint(terminal, inert(item.where), "cyan");
  const label = paintWords(terminal, `(${item.label})`, "dim");
  return [
    wrap(`${where} ${label}`, terminal.columns, 0, 4),
    ...(item.from
      ? [row(terminal, " ", paintWords(terminal, `from ${inert(item.from)}`, "dim"))]
      : []),
    ...(item.copies.length > 0
      ? [
          row(
            terminal,
            " ",
            paintWords(terminal, `also in ${inert(item.copies.join(", "))}`, "dim"),
          ),
        ]
      : []),
    ...item.details.map((detail) => detailRow(detail, terminal)),
    ...item.lines.map((line) => lineRow(line, terminal)),
    ...item.sentences.flatMap(({ before, after }) =>
      sentenceRows(inert(before), inert(after), terminal),
    ),
    ...item.signals.map(({ name, meaning }) =>
      row(
        terminal,
        paint(terminal, "!", "bold", "yellow"),
        paintWords(terminal, `${name}: ${meaning}`, "yellow"),
      ),
    ),
  ].join("\n");
}

function heading(title: string, terminal: Terminal, tone?: Style): string {
  const text = `── ${title} `;
  const rule = "─".repeat(Math.max(2, (terminal.columns ?? 80) - widthOf(text)));
  return paint(terminal, text + rule, "bold", ...(tone ? [tone] : []));
}

/** Each file that text left, and under it each file that the text went to. */
function moveRows(moves: readonly Fold[], terminal: Terminal): string[] {
  return moves
    .toSorted((a, b) => Number(a.from > b.from) - Number(a.from < b.from))
    .flatMap(({ from, to, count }, index, sorted) => [
      ...(sorted[index - 1]?.from === from ? [] : [paint(terminal, inert(from), "cyan")]),
      row(
        terminal,
        "→",
        `${from === to ? "another place in the file" : inert(to)}  ${paintWords(terminal, count, "dim")}`,
      ),
    ]);
}

export function formatDiffText(diff: Diff, screen: Terminal, all: boolean): string {
  const terminal = { ...screen, columns: screen.columns && Math.min(screen.columns, WIDEST) };
  const { notes, sections, moves, renames } = outlineOf(diff, all);
  const { removed, added } = brackets(terminal);
  const line = (text: string): string => wrap(inert(text), terminal.columns, 0, 2);
  const list = (title: string, rows: readonly string[]): string[] =>
    rows.length > 0 ? [heading(title, terminal), rows.join("\n")] : [];
  const [verdict, ...closing] = summaryOf(diff, all);
  const blocks = [
    notes.map(line).join("\n"),
    ...sections.flatMap(({ group, title, count, items }) => [
      heading(`${title} (${figure(count)})`, terminal, TONES[group]),
      ...items.map((item) => formatItem(item, terminal)),
    ]),
    ...list("Moved as it was", moveRows(moves, terminal)),
    ...list(
      "Renamed throughout",
      renames.map(({ from, to, count }) =>
        row(terminal, "~", `${removed(inert(from))} ${added(inert(to))} in ${count}`),
      ),
    ),
    ...list(
      "Accepted in this change",
      diff.accepted.flatMap(({ path, rule, text, reason }) => [
        `${paint(terminal, inert(path), "cyan")} ${paint(terminal, `(${inert(rule)})`, "dim")}`,
        ...(text ? [row(terminal, " ", `"${inert(text)}"`)] : []),
        row(terminal, " ", `${paint(terminal, "reason:", "bold")} ${inert(reason)}`),
      ]),
    ),
    [paint(terminal, line(verdict), "bold"), ...closing.map(line)].join("\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
