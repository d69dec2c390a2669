/** What the text and the markdown of a diff both say, and in which order. */
import { SIGNALS, type Diff, type DiffEntry, type Folders, type Place } from "../change/diff.js";
import { groupBy } from "../text/groups.js";
import { plural } from "../text/messages.js";

/** A side that does not exist is empty. */
export interface Wording {
  readonly before: string;
  readonly after: string;
}

/** One change as it is shown. Several sentences share an item when they fared the same. */
export interface Item {
  /** `path:line` of the new text, or of the old when there is none. */
  readonly where: string;
  /** Such as "guard, pinned". */
  readonly label: string;
  /** Where it was, if that is another file. */
  readonly from?: string;
  readonly sentences: readonly Wording[];
  readonly leadIn: Wording;
  readonly signals: readonly { readonly name: string; readonly meaning: string }[];
}

export type Group = "gone" | "signalled" | "reworded" | "added" | "moved" | "renamed";

/** Changes that fold into a line: `from` and `to` are paths for a move, and words for a rename. */
export interface Fold {
  readonly from: string;
  readonly to: string;
  /** Such as "12 sentences (3 rules)". */
  readonly count: string;
}

/** `count` is of sentences. */
export interface Section {
  readonly group: Group;
  readonly title: string;
  readonly count: number;
  readonly items: readonly Item[];
}

export interface Outline {
  /** A line for each skill or document that was added, deleted or renamed, and each file that is unreadable. */
  readonly notes: readonly string[];
  readonly sections: readonly Section[];
  readonly moves: readonly Fold[];
  readonly renames: readonly Fold[];
}

const TITLES = {
  gone: "Gone",
  signalled: "May mean something else",
  reworded: "Reworded",
  added: "Added",
};
const KIND_ORDER = ["guard", "constraint", "prose"];

export function groupOf({ fate, signals, rename }: DiffEntry): Group {
  if (fate === "gone" || fate === "added") return fate;
  if (signals.length > 0) return "signalled";
  return rename ? "renamed" : fate;
}

/** Whoever pinned a sentence takes it for a rule, whatever its words. */
export const isRule = ({ kind, pinned }: DiffEntry): boolean => kind !== "prose" || pinned;

const lineOf = ({ path, line }: Place): string => `${path}:${line}`;
const textOf = (places: readonly Place[]): string => places.map(({ text }) => text).join(" ");
const weightOf = ({ kind, pinned }: DiffEntry): number => (pinned ? -1 : KIND_ORDER.indexOf(kind));

const keepsItsWords = ({ before, after }: DiffEntry): boolean => before?.text === textOf(after);

/** Equal for sentences that were merged, that were added on one line, or whose one lead-in changed. */
function occasionOf(entry: DiffEntry): unknown {
  const { fate, signals, before, after } = entry;
  const [now] = after;
  if (fate === "added" && now) return JSON.stringify([lineOf(now), now.leadIn]);
  if (fate !== "reworded") return entry;
  return keepsItsWords(entry)
    ? JSON.stringify([before?.path, before?.leadIn, now?.path, now?.leadIn, signals])
    : JSON.stringify(after);
}

function itemOf(entries: readonly [DiffEntry, ...DiffEntry[]]): Item {
  const { after } = entries[0];
  const before = entries.flatMap((entry) => entry.before ?? []);
  const [old, now] = [before[0], after[0]];
  const isMerge = before.length > 1 && !keepsItsWords(entries[0]);
  const label = [
    KIND_ORDER.find((kind) => entries.some((entry) => entry.kind === kind)),
    entries.some(({ pinned }) => pinned) && "pinned",
    isMerge && `${before.length} merged`,
    after.length > 1 && `split in ${after.length}`,
    !now && "line in the base",
  ];
  const shown = now ?? old;
  return {
    where: shown ? lineOf(shown) : "",
    label: label.filter(Boolean).join(", "),
    from: old && now && old.path !== now.path ? lineOf(old) : undefined,
    sentences: isMerge
      ? [{ before: textOf(before), after: textOf(after) }]
      : entries.map((entry) => ({ before: entry.before?.text ?? "", after: textOf(entry.after) })),
    leadIn: { before: (old ?? now)?.leadIn ?? "", after: shown?.leadIn ?? "" },
    signals: [...new Set(entries.flatMap(({ signals }) => signals))].map((name) => ({
      name,
      meaning: SIGNALS[name],
    })),
  };
}

/** Pinned sentences, guards and constraints in turn, each in the order of the files. */
function itemsOf(entries: readonly DiffEntry[]): Item[] {
  const weight = (merged: DiffEntry[]): number =>
    merged.reduce((least, entry) => Math.min(least, weightOf(entry)), Infinity);
  return groupBy(entries, occasionOf)
    .sort((a, b) => weight(a) - weight(b))
    .map(itemOf);
}

function fold(entries: readonly DiffEntry[], endsOf: (entry: DiffEntry) => string[]): Fold[] {
  return groupBy(entries, (entry) => endsOf(entry).join("\0")).map((group) => {
    const [from = "", to = ""] = endsOf(group[0]);
    const rules = group.filter(isRule).length;
    const count = plural(group.length, "sentence");
    return { from, to, count: rules > 0 ? `${count} (${plural(rules, "rule")})` : count };
  });
}

function noteOn({ before, after }: Folders, noun: string): string[] {
  if (before === after) return [];
  if (before === undefined) return [`New ${noun}: ${after}`];
  return [
    after === undefined ? `Deleted ${noun}: ${before}` : `Renamed ${noun}: ${before} → ${after}`,
  ];
}

/** @param all Whether to show plain prose. */
export function outlineOf(
  { entries, changedSkills, changedDocuments, unreadable }: Diff,
  all: boolean,
): Outline {
  const inGroup = (group: Group): DiffEntry[] =>
    entries.filter((entry) => groupOf(entry) === group);
  return {
    notes: [
      ...unreadable.map(({ path, cause }) => `Left out ${path}, which cannot be read: ${cause}.`),
      ...changedSkills.flatMap((each) => noteOn(each, "skill")),
      ...changedDocuments.flatMap((each) => noteOn(each, "document")),
    ],
    sections: (["gone", "signalled", "reworded", "added"] as const)
      .map((group) => {
        const shown = inGroup(group).filter((entry) => all || isRule(entry));
        return { group, title: TITLES[group], count: shown.length, items: itemsOf(shown) };
      })
      .filter(({ items }) => items.length > 0),
    moves: fold(inGroup("moved"), ({ before, after }) => [
      before?.path ?? "",
      after[0]?.path ?? "",
    ]),
    renames: fold(inGroup("renamed"), ({ rename }) => [rename?.from ?? "", rename?.to ?? ""]),
  };
}
