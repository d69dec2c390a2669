/** A diff for a pull request or a job summary. */
import { byteLength } from "../text/bytes.js";
import type { Diff } from "../change/diff.js";
import { figure } from "../text/messages.js";
import { outlineOf, type Fold, type Item } from "./diff-outline.js";
import { summaryOf } from "./diff-summary.js";
import { plainMarkdown, withCommands } from "./explain.js";
import { markRuns, readsInline, wordRuns, type Marks } from "../compare/word-diff.js";

const MARKS: Marks = {
  same: plainMarkdown,
  removed: (text) => `<del>${plainMarkdown(text)}</del>`,
  added: (text) => `<ins>${plainMarkdown(text)}</ins>`,
};
const CUT_NOTE = "\nThe rest does not fit here. `skillpin diff` shows it all.\n";

function sentenceLines(before: string, after: string): string[] {
  // A whole sentence is hard to read when it is struck out or underlined.
  if (!after) return [`Was: ${plainMarkdown(before)}`];
  if (!before) return [`Now: ${plainMarkdown(after)}`];
  const runs = wordRuns(before, after);
  return readsInline(runs)
    ? [markRuns(runs, "both", MARKS)]
    : [`Was: ${markRuns(runs, "before", MARKS)}`, `Now: ${markRuns(runs, "after", MARKS)}`];
}

/** One line of source that starts with a tag, so that nothing in it can open a block. */
const bullet = (title: string, rest: string): string => `- <b>${plainMarkdown(title)}</b> ${rest}`;

function detailLine({ name, before, after }: Item["details"][number]): string {
  const title = name.charAt(0).toUpperCase() + name.slice(1);
  return `${title}: ${markRuns(wordRuns(before, after), "both", MARKS)}`;
}

function formatItem(item: Item): string {
  const { where, label, from, copies, sentences, details, signals } = item;
  const lines = [
    `(${label}${from ? `, from ${plainMarkdown(from)}` : ""})`,
    ...(copies.length > 0 ? [`Also in ${plainMarkdown(copies.join(", "))}`] : []),
    ...details.map(detailLine),
    ...item.lines.map(({ sign, text }) => `${sign} <code>${plainMarkdown(text)}</code>`),
    ...sentences.flatMap(({ before, after }) => sentenceLines(before, after)),
    ...signals.map(({ name, meaning }) => `<b>${name}:</b> <i>${meaning}</i>`),
  ];
  return bullet(where, lines.join("<br>"));
}

const formatFold = ({ from, to, count }: Fold): string => bullet(`${from} → ${to}`, count);

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [`\n### ${title}\n`, ...lines] : [];

/** The summary comes first, since `maxBytes` cuts from the end. */
export function formatDiffMarkdown(
  diff: Diff,
  { all = false, maxBytes = Infinity, advises = true } = {},
): string {
  const { notes, sections, moves, renames } = outlineOf(diff, all);
  const [verdict, ...closing] = summaryOf(diff, all, advises).map(withCommands);
  const lines = [
    "## What this change does to the rules",
    `\n**${verdict}**`,
    ...(closing.length > 0 ? [`\n${closing.join(" ")}`] : []),
    ...notes.map((note) => `\n${plainMarkdown(note)}`),
    ...sections.flatMap(({ title, count, items }) =>
      section(`${title} (${figure(count)})`, items.map(formatItem)),
    ),
    ...section("Moved as it was", moves.map(formatFold)),
    ...section("Renamed throughout", renames.map(formatFold)),
    ...section(
      "Accepted in this change",
      diff.accepted.map(({ path, rule, text, reason }) =>
        bullet(path, [`(${rule}) ${text}`, `Reason: ${reason}`].map(plainMarkdown).join("<br>")),
      ),
    ),
  ].map((line) => `${line}\n`);
  let bytes = CUT_NOTE.length;
  const fitting = lines.filter((line) => (bytes += byteLength(line)) <= maxBytes);
  return fitting.join("") + (fitting.length < lines.length ? CUT_NOTE : "");
}
