/** What the text and the markdown of a diff both say, and in which order. */
import { diffArrays } from "diff";
import { SIGNALS, type Diff, type DiffEntry, type Folders, type Place } from "../change/diff.js";
import { groupBy } from "../text/groups.js";
import { plural } from "../text/messages.js";

/** A side that does not exist is empty. */
export interface Wording {
  readonly before: string;
  readonly after: string;
}

export interface Line {
  readonly sign: "-" | "+" | "=" | "…";
  readonly text: string;
}

/** One change as it is shown. Several sentences share an item when they fared the same. */
export interface Item {
  /** `path:line` of the new text, or of the old when there is none. */
  readonly where: string;
  /** Such as "guard, pinned". */
  readonly label: string;
  /** Where it was, if that is another file. */
  readonly from?: string;
  /** The other skills and documents that have the same change. */
  readonly copies: readonly string[];
  readonly sentences: readonly Wording[];
  /** Of code or a frontmatter value. */
  readonly lines: readonly Line[];
  /** What it stands under and how it is marked up, where there is something to say. */
  readonly details: readonly (Wording & { readonly name: string })[];
  readonly signals: readonly { readonly name: string; readonly meaning: string }[];
}

export type Group =
  "gone" | "signalled" | "code" | "placed" | "reworded" | "added" | "moved" | "renamed";

/** Changes that fold into a line: `from` and `to` are paths for a move, and words for a rename. */
export interface Fold {
  readonly from: string;
  readonly to: string;
  /** Such as "12 sentences (3 rules)". */
  readonly count: string;
}

/** `count` is of sentences. */
interface Section {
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
  code: "Code and frontmatter",
  placed: "In another context",
  reworded: "Reworded",
  added: "Added",
};
const KIND_ORDER = ["guard", "constraint", "prose"];

/** How much is shown, without `--all`, of a block that came or went whole. */
const MOST_LINES = 12;

const hasLines = ({ form }: DiffEntry): boolean => form === "code" || form === "frontmatter";

export function groupOf(entry: DiffEntry): Group {
  const { fate, signals, rename } = entry;
  if (hasLines(entry) && fate !== "moved") return "code";
  if (fate === "gone" || fate === "added") return fate;
  // A skill that is split into references has many of these, which would bury the other signals.
  if (signals.length > 0)
    return signals.every((name) => name === "context") ? "placed" : "signalled";
  return rename ? "renamed" : fate;
}

/** Whoever pinned a sentence takes it for a rule, whatever its words. */
export const isRule = ({ kind, pinned }: DiffEntry): boolean => kind !== "prose" || pinned;

export const isShown = (entry: DiffEntry): boolean => isRule(entry) || entry.isNotable;

const lineOf = ({ path, line }: Place): string => `${path}:${line}`;
const textOf = (places: readonly Place[]): string => places.map(({ text }) => text).join(" ");
const weightOf = ({ kind, pinned }: DiffEntry): number => (pinned ? -1 : KIND_ORDER.indexOf(kind));

const keepsItsWords = ({ before, after }: DiffEntry): boolean => before?.text === textOf(after);

/** Equal for sentences that were merged, that were added on one line, whose one lead-in changed, or that moved together. */
function occasionOf(entry: DiffEntry): unknown {
  const { fate, signals, before, after, context, markup } = entry;
  const [now] = after;
  if (hasLines(entry) || markup) return entry;
  if (fate === "moved")
    return JSON.stringify([before?.path, now?.path, now?.leadIn, context, signals]);
  if (fate === "added" && now) return JSON.stringify([lineOf(now), now.leadIn]);
  if (fate !== "reworded") return entry;
  return keepsItsWords(entry)
    ? JSON.stringify([before?.path, before?.leadIn, now?.path, now?.leadIn, context, signals])
    : JSON.stringify(after);
}

/** The lines that changed, after the first line, which says what they are part of. */
function linesOf({ before, after }: DiffEntry, all: boolean): Line[] {
  const split = ({ text }: Place): string[] => text.split("\n").filter((line) => line.trim());
  const [old, now] = [before ? split(before) : [], after.flatMap(split)];
  const parts = diffArrays(old, now, { maxEditLength: 1000 }) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  const lines = parts.flatMap(({ value, added, removed }, index): Line[] => {
    if (added || removed) return value.map((text) => ({ sign: added ? "+" : "-", text }));
    return index === 0 ? [{ sign: "=", text: value[0] ?? "" }] : [];
  });
  const rest = lines.length - MOST_LINES;
  if (all || rest < 2 || (before && after.length > 0)) return lines;
  return [...lines.slice(0, MOST_LINES), { sign: "…", text: `${rest} more lines, with --all` }];
}

function itemOf(entries: readonly [DiffEntry, ...DiffEntry[]], all: boolean): Item {
  const [first] = entries;
  const { after, form, context, markup, isAside } = first;
  const before = entries.flatMap((entry) => entry.before ?? []);
  const [old, now] = [before[0], after[0]];
  const isMerge = before.length > 1 && !keepsItsWords(entries[0]);
  const kind = KIND_ORDER.find((each) => entries.some((entry) => entry.kind === each));
  const label = [
    isAside ? "markup" : form !== "sentence" && form,
    (kind !== "prose" || (form === "sentence" && !isAside)) && kind,
    entries.some(({ pinned }) => pinned) && "pinned",
    isMerge && `${before.length} merged`,
    after.length > 1 && `split in ${after.length}`,
    !now && "line in the base",
  ];
  const shown = now ?? old;
  const wordings = isMerge
    ? [{ before: textOf(before), after: textOf(after) }]
    : entries.map((entry) => ({ before: entry.before?.text ?? "", after: textOf(entry.after) }));
  // A description is one long line, in which only marked words can be found.
  const byLine =
    hasLines(first) && !(form === "frontmatter" && now && /^.{100,}$/.test(old?.text ?? ""));
  const details = [
    { name: "place", before: "", after: "", ...context },
    { name: "under", before: (old ?? now)?.leadIn ?? "", after: shown?.leadIn ?? "" },
    { name: "markup", before: "", after: "", ...markup },
  ];
  return {
    where: shown ? lineOf(shown) : "",
    label: label.filter(Boolean).join(", "),
    from: old && now && old.path !== now.path ? lineOf(old) : undefined,
    copies: [],
    sentences: byLine ? [] : wordings,
    lines: byLine ? linesOf(first, all) : [],
    details: details.filter((each) => each.before || each.after),
    signals: [...new Set(entries.flatMap(({ signals }) => signals))].map((name) => ({
      name,
      meaning: SIGNALS[name],
    })),
  };
}

/** Pinned sentences, guards and constraints in turn, each in the order of the files, and each change once. */
function itemsOf(entries: readonly DiffEntry[], all: boolean): Item[] {
  const weight = (merged: DiffEntry[]): number =>
    merged.reduce((least, entry) => Math.min(least, weightOf(entry)), Infinity);
  const counts = new Map<string, number>();
  const items = groupBy(entries, occasionOf)
    .sort((a, b) => weight(a) - weight(b))
    .map((merged) => {
      const [item, { home }] = [itemOf(merged, all), merged[0]];
      const lines = item.lines.length > 0 && linesOf(merged[0], true);
      const content = JSON.stringify([item.sentences, lines, item.details, item.signals]);
      // The same edit at two places of one skill is two changes.
      const count = (counts.get(home + content) ?? 0) + 1;
      counts.set(home + content, count);
      return { item, home, identity: count + content };
    });
  return groupBy(items, ({ identity }) => identity).map(([{ item }, ...others]) => ({
    ...item,
    copies: others.map(({ home }) => home),
  }));
}

function fold(entries: readonly DiffEntry[], endsOf: (entry: DiffEntry) => string[]): Fold[] {
  return groupBy(entries, (entry) => endsOf(entry).join("\0")).map((group) => {
    const [from = "", to = ""] = endsOf(group[0]);
    const rules = group.filter(isRule).length;
    const noun = group.every(({ form }) => form === "sentence") ? "sentence" : "passage";
    const count = plural(group.length, noun);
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
    sections: (["gone", "signalled", "code", "placed", "reworded", "added"] as const)
      .map((group) => {
        const shown = inGroup(group).filter((entry) => all || isShown(entry));
        return { group, title: TITLES[group], count: shown.length, items: itemsOf(shown, all) };
      })
      .filter(({ items }) => items.length > 0),
    moves: fold(inGroup("moved"), ({ before, after }) => [
      before?.path ?? "",
      after[0]?.path ?? "",
    ]),
    renames: fold(inGroup("renamed"), ({ rename }) => [rename?.from ?? "", rename?.to ?? ""]),
  };
}
