/** What two statements share, and what only one of them says. */
import type { Signal } from "../signals.js";
import type { Part, Statement, Word } from "./statement.js";

export interface Difference {
  readonly signal: Signal;
  /** Whether the words around it stayed, so that a mere rewording is unlikely. */
  readonly isSure: boolean;
}

/** The share of `words` that `other` holds too. Of no words, it holds all. */
export function shareIn(words: readonly Word[], other: readonly Word[]): number {
  const keys = new Set(other.map(({ key }) => key));
  return words.length === 0 ? 1 : words.filter(({ key }) => keys.has(key)).length / words.length;
}

/** The keys of the nearest of `words` on each side. */
export const neighboursOf = (word: Word, words: readonly Word[]): (string | undefined)[] => [
  words.findLast(({ start }) => start < word.start)?.key,
  words.find(({ start }) => start > word.start)?.key,
];

/** The part of `other` that says most of what `part` says, if one says half of it. */
export function counterpartOf(part: Part, other: Statement): Part | undefined {
  if (part.content.length === 0) return undefined;
  const scored = other.parts
    .map((one) => ({ one, share: shareIn(part.content, one.content) }))
    .filter(({ share }) => share >= 0.5)
    .map(({ one, share }) => ({ one, score: 2 * share + shareIn(one.words, part.words) }));
  return scored.sort((a, b) => b.score - a.score)[0]?.one;
}

/** Words in a row that the other statement lacks. */
export interface Gap {
  readonly words: readonly Word[];
  readonly part: Part;
  /** What the other statement has in their place. */
  readonly replacement: readonly Word[];
}

/** The runs of words that `other` lacks, each with the nearest words around it that both have. */
function runsOf(
  statement: Statement,
  other: Statement,
): { words: Word[]; part: Part; left?: string; right?: string }[] {
  const keys = new Set(other.words.map(({ key }) => key));
  // Code may have lost its backticks.
  const isKept = ({ key, text, type }: Word): boolean =>
    keys.has(key) ||
    (type === "name" && /\W/.test(text) && other.text.toLowerCase().includes(text));
  const kept = statement.content.filter(isKept);
  return statement.parts.flatMap((part) => {
    const runs: Word[][] = [[]];
    for (const word of part.content) {
      if (isKept(word)) runs.push([]);
      else runs.at(-1)?.push(word);
    }
    return runs.flatMap((words) => {
      if (!words[0]) return [];
      const [left, right] = neighboursOf(words[0], kept);
      return { words, part, left, right };
    });
  });
}

export function gapsOf(statement: Statement, other: Statement): Gap[] {
  const added = runsOf(other, statement);
  return runsOf(statement, other).map(({ words, part, left, right }) => ({
    words,
    part,
    replacement: added
      .filter((run) => run.left === left || run.right === right)
      .flatMap((run) => run.words),
  }));
}

const isName = ({ type }: Word): boolean => type === "name" || type === "number";

/** A path or a step's number that became another. A changed amount has its own signal. */
const isRename = ({ words, replacement }: Gap): boolean =>
  words.every(isName) && (replacement.some(isName) || words.every(({ type }) => type === "number"));

/** The runs of words that only `statement` has, renames aside. */
export const ownGapsOf = (statement: Statement, other: Statement): Gap[] =>
  gapsOf(statement, other).filter((gap) => !isRename(gap));

export const ownWordsOf = (statement: Statement, other: Statement): Word[] =>
  ownGapsOf(statement, other).flatMap((gap) => gap.words);

/** Whether it has too few words of its own to restate anything that `other` says. */
export const addsLittle = (statement: Statement, other: Statement): boolean =>
  ownWordsOf(statement, other).length <= 1;

/** What stands between two items of a list. */
export const JOINER = /,|\/|\b(?:and|or|nor)\b/i;

/** The grammar and punctuation on each side of a gap. */
export function edgesOf({ words, part }: Gap): [string, string] {
  const [start, end] = [words[0]?.start ?? 0, words.at(-1)?.end ?? 0];
  const from = part.content.findLast((word) => word.start < start)?.end ?? part.start;
  const to = part.content.find((word) => word.start >= end)?.start ?? part.end;
  const slice = (a: number, b: number): string => part.prose.slice(a - part.start, b - part.start);
  return [slice(from, start), slice(end, to)];
}
