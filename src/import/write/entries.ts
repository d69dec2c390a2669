/** Lays new pins out for review: by test, with one entry where the scope repeats. */
import { Commented, type Keys } from "../../config/print.js";
import { relativePath } from "../../files/files.js";
import { MAIN_FILE } from "../../pins/load.js";
import { Skill } from "../../project/skill.js";
import { groupBy } from "../../text/groups.js";
import { oneLine } from "../../text/messages.js";
import type { Entry } from "../assertion.js";
import type { NewPin } from "./addition.js";
import { PHRASES_KEY } from "./wanted.js";

/** An entry, before its `file` and `why` are put in. */
interface Item {
  readonly list: NewPin["list"];
  readonly entry: Entry;
  /** Empty for a document, whose entry names it. */
  readonly files: readonly string[];
  readonly test: string;
  readonly why: string;
}

function itemOf({ home, files, list, entry, rounds: [round] }: NewPin): Item {
  const test = relativePath(home.project.root, round.test);
  const title = oneLine(round.assertion.title.replace(/\p{Cc}/gu, " "));
  const why = title || `Asserted in ${test}.`;
  return { list, entry, files: home instanceof Skill ? files : [], test, why };
}

function joinPhrases(items: readonly Item[]): Item[] {
  const scopeOf = (item: Item): unknown =>
    PHRASES_KEY[item.list] && "phrase" in item.entry
      ? JSON.stringify({ ...item, entry: { ...item.entry, phrase: undefined } })
      : item;
  return groupBy(items, scopeOf).map((group) => {
    const [first] = group;
    const key = PHRASES_KEY[first.list];
    if (group.length === 1 || !key) return first;
    const phrases = group.map(({ entry }) => entry.phrase);
    return { ...first, entry: { [key]: phrases, ...first.entry, phrase: undefined } };
  });
}

/** With a section or markers, an entry on several files does not ask the same as one on each. */
const mayShareEntry = ({ list, entry, files }: Item): boolean =>
  list in PHRASES_KEY && files.length === 1 && !entry.section && !entry.between;

function joinFiles(items: readonly Item[]): Item[] {
  const wordsOf = (item: Item): unknown =>
    mayShareEntry(item) ? JSON.stringify({ ...item, files: undefined }) : item;
  return groupBy(items, wordsOf).map((group) => {
    const [first] = group;
    if (group.length === 1) return first;
    const each = first.list === "required_phrases" ? true : undefined;
    return {
      ...first,
      files: group.flatMap(({ files }) => files),
      entry: { ...first.entry, each },
    };
  });
}

function fileKey({ files }: Item): string | readonly string[] | undefined {
  if (files.length > 1) return files;
  return files[0] === MAIN_FILE ? undefined : files[0];
}

/** The lists to add for one home. */
export function listsOf(pins: readonly NewPin[]): Keys {
  const byTest = groupBy(pins.map(itemOf), ({ test, why }) => `${test}\n${why}`).flat();
  const lists = groupBy(joinFiles(joinPhrases(byTest)), ({ list }) => list);
  const commented = (item: Item): Commented =>
    new Commented(item.test, { ...item.entry, file: fileKey(item), why: item.why });
  return Object.fromEntries(lists.map((items) => [items[0].list, items.map(commented)]));
}
