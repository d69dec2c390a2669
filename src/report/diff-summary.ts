/** The closing lines of a diff. They account for every sentence, and say what to do next. */
import type { Diff, DiffEntry } from "../change/diff.js";
import { groupBy } from "../text/groups.js";
import { figure, listOf, plural } from "../text/messages.js";
import { groupOf, isRule, isShown, type Group } from "./diff-outline.js";
import { countSubjects } from "./summary.js";
import { approveCommand } from "../text/shell.js";

const NOT_COMPARED = "Only markdown files are compared.";
const FOLDED: readonly Group[] = ["moved", "renamed"];

const countIn = (entries: readonly DiffEntry[], ...groups: Group[]): number =>
  entries.filter((entry) => groups.includes(groupOf(entry))).length;

/** Such as "2 gone and 1 moved", without the zeros. */
const counts = (rows: readonly (readonly [number, string])[]): string =>
  listOf(rows.filter(([count]) => count > 0).map(([count, what]) => `${figure(count)} ${what}`));

const doubts = (entries: readonly DiffEntry[]): string =>
  counts([
    [countIn(entries, "gone"), "gone"],
    [countIn(entries, "signalled"), "that may mean something else"],
    [countIn(entries, "placed"), "in another context"],
    [countIn(entries, "code"), "in code or frontmatter"],
  ]);

function verdict({ entries, compared, comparedDocuments, unreadable, ref }: Diff): string {
  if (entries.length === 0)
    return `Nothing but layout has changed since ${ref}, in ${unreadable.length > 0 ? "the readable files of " : ""}${countSubjects(compared, comparedDocuments)}.`;
  const rules = entries.filter(isRule);
  const doubtful = countIn(rules, "gone", "signalled", "placed", "code");
  if (doubtful > 0) return `${plural(doubtful, "rule")} to check since ${ref}: ${doubts(rules)}.`;
  const code = countIn(entries.filter(isShown), "code");
  if (code > 0) return `${plural(code, "change")} to code or frontmatter to check since ${ref}.`;
  if (entries.some(({ signals }) => signals.includes("order")))
    return `Numbered steps have changed places since ${ref}.`;
  return entries.some(isShown)
    ? `No rule is gone since ${ref}, and none has a signal.`
    : `Only plain prose or markup has changed since ${ref}.`;
}

const nounOf = ({ form, isAside }: DiffEntry): string =>
  isAside
    ? "other mark"
    : {
        sentence: "sentence",
        heading: "heading",
        code: "code block",
        frontmatter: "frontmatter value",
      }[form];

const isSentence = ({ form, isAside }: DiffEntry): boolean => form === "sentence" && !isAside;

function others({ entries }: Diff): string | false {
  const groups = groupBy(
    entries.filter((entry) => !isSentence(entry)),
    nounOf,
  );
  const each = groups.map((group) => plural(group.length, nounOf(group[0])));
  return each.length > 0 && `Also changed: ${listOf(each)}.`;
}

function account(diff: Diff): string {
  const { sentences, changedSkills, changedDocuments } = diff;
  const entries = diff.entries.filter(isSentence);
  const added = countIn(entries, "added");
  const fates = counts([
    [sentences - (entries.length - added), "unchanged"],
    ...(["moved", "reworded", "gone"] as const).map(
      (fate) => [entries.filter((entry) => entry.fate === fate).length, fate] as const,
    ),
  ]);
  const skills = countSubjects(changedSkills.length, changedDocuments.length);
  if (sentences === 0) return `${plural(added, "sentence")} added, in ${skills}.`;
  const more = added > 0 ? ` ${figure(added)} added.` : "";
  return `Of ${plural(sentences, "sentence")} in the changed files of ${skills}: ${fates}.${more}`;
}

function hiddenNote(entries: readonly DiffEntry[]): string | false {
  const hidden = entries.filter((entry) => !isShown(entry) && !FOLDED.includes(groupOf(entry)));
  const gone = countIn(hidden, "gone");
  const detail = gone > 0 ? ` (${figure(gone)} gone)` : "";
  return (
    hidden.length > 0 &&
    `\`--all\` adds ${plural(hidden.length, "change")} to plain prose and markup${detail}.`
  );
}

/** The verdict, and then a line each. Commands are in backticks. A job summary has its own advice. */
export function summaryOf(
  diff: Diff & { readonly hasPlugins?: boolean },
  all: boolean,
  advises = true,
): [string, ...string[]] {
  const { entries, accepted, ref } = diff;
  if (entries.length === 0) return [verdict(diff), NOT_COMPARED];
  const canSettle =
    advises &&
    accepted.length === 0 &&
    entries.some(({ isLostGuard, pinned }) => isLostGuard || pinned);
  const lines = [
    account(diff),
    others(diff),
    !all && hiddenNote(entries),
    countIn(entries.filter(isRule), "gone", "signalled") > 0 && "Restore what was lost by mistake.",
    canSettle && `If the rest is meant: \`${approveCommand(ref, diff.hasPlugins)}\``,
  ];
  return [verdict(diff), ...lines.filter((line) => line !== false)];
}
