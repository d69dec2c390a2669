/** Finds the approvals that lead from a change's old text to its new text. */
import { groupBy } from "../text/groups.js";
import type { Approval, Item } from "./format.js";

/** One change in one file, whose `files` are all the names that this file has had. */
export type Wanted = Item;

/** One item in one of its files. */
interface Link {
  readonly file: string;
  readonly item: Item;
  readonly reason: string;
}

const keyOf = (rule: string, file: string, was: string): string =>
  JSON.stringify([rule, file.normalize(), was]);

/** The shortest chain. `linksFrom` gives the links that start at a text. */
function chainFor({ was, now }: Wanted, linksFrom: (was: string) => Link[]): Link[] | undefined {
  // A Map visits what is added to it meanwhile, and each text only once, so a cycle ends.
  const reached = new Map<string, Link[]>([[was, []]]);
  for (const [text, chain] of reached) {
    for (const link of linksFrom(text)) {
      const next = link.item.now;
      if (next === now) return [...chain, link];
      // All removals end in the same empty text, so no chain goes on from there.
      if (next !== "" && !reached.has(next)) reached.set(next, [...chain, link]);
    }
  }
  return undefined;
}

/** The reasons for each change that is covered. A link is used once, so a second loss of the same words needs its own. */
export function reasonsFor<T extends Wanted>(
  changes: readonly T[],
  approvals: readonly Approval[],
): Map<T, string[]> {
  const links = approvals.flatMap(({ reason, items }) =>
    items.flatMap((item) => item.files.map((file): Link => ({ file, item, reason }))),
  );
  const startOf = ({ item, file }: Link): string => keyOf(item.rule, file, item.was);
  const starts = new Map(groupBy(links, startOf).map((group) => [startOf(group[0]), group]));
  const unused = new Set(links);
  const reasons = new Map<T, string[]>();
  // Single links go first, or a chain could use up one that another change needs.
  for (const most of [1, Infinity]) {
    for (const change of changes.filter((each) => !reasons.has(each))) {
      const chain = chainFor(change, (was) =>
        change.files
          .flatMap((file) => starts.get(keyOf(change.rule, file, was)) ?? [])
          .filter((link) => unused.has(link)),
      );
      if (!chain || chain.length > most) continue;
      for (const link of chain) unused.delete(link);
      reasons.set(change, [...new Set(chain.map(({ reason }) => reason))]);
    }
  }
  return reasons;
}

/** The same change in many files is one item, which names each file as it is called now. */
export const itemsOf = (changes: readonly Wanted[]): Item[] =>
  groupBy(changes, ({ rule, was, now }) => JSON.stringify([rule, was, now])).map((group) => {
    const { rule, was, now } = group[0];
    return { rule, files: group.flatMap(({ files }) => files.slice(0, 1)).sort(), was, now };
  });
