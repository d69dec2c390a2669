/** Finds the words that a change replaced in the same way in several sentences. */
import { wordRuns } from "../compare/word-diff.js";
import type { Passage } from "../passages/passages.js";
import { nearestLeadIn } from "../passages/lead-ins.js";
import { codeIn } from "../prose/masked.js";
import { groupBy } from "../text/groups.js";
import type { Rename, SentenceChange } from "./sentence-change.js";

const MIN_SENTENCES = 2;
const MAX_WORDS = 4;

const isName = (text: string): boolean =>
  /\p{L}/u.test(text) && text.split(" ").length <= MAX_WORDS;

const codeAround = (sentence: Passage): string =>
  [sentence.leadIn ?? [], sentence.row ?? [], sentence].flat().flatMap(codeIn).join("\0");

/** The one replacement, perhaps made more than once, that turns a sentence and its lead-in into the new ones. */
export function soleReplacement(old: Passage, now: Passage): Rename | undefined {
  // `-d` for `-D` is no new name, and only a reader can tell it from one.
  if (codeAround(old) !== codeAround(now)) return undefined;
  const [first, ...rest] = [
    ...wordRuns(nearestLeadIn(old) ?? "", nearestLeadIn(now) ?? ""),
    ...wordRuns(old.text, now.text),
  ]
    .filter(({ isSame }) => !isSame)
    .map(({ before, after }) => ({ from: before.trim(), to: after.trim() }));
  if (!first || !isName(first.from) || !isName(first.to)) return undefined;
  return rest.every(({ from, to }) => from === first.from && to === first.to) ? first : undefined;
}

/** Takes `rename` off the changes whose replacement was made only once. */
export function withRepeatedRenames(changes: readonly SentenceChange[]): SentenceChange[] {
  const groups = groupBy(changes, ({ rename }) => JSON.stringify(rename));
  const lone = new Set(groups.filter(({ length }) => length < MIN_SENTENCES).flat());
  return changes.map((change) => (lone.has(change) ? { ...change, rename: undefined } : change));
}
