/** What two statements share, and what only one of them says. */
import type { Signal } from "../signals.js";
import type { Part, Statement, Word } from "./statement.js";

export interface Difference {
  readonly signal: Signal;
  /** Whether the words around it stayed, so that a mere rewording is unlikely. */
  readonly isSure: boolean;
  /** On real commits such a difference is mostly harmless, so it gives no signal. */
  readonly isFaint?: boolean;
}

export const faint = ({ signal }: Pick<Difference, "signal">): Difference => ({
  signal,
  isSure: false,
  isFaint: true,
});

/** The share of `words` that `other` holds too. Of no words, it holds all. */
export function shareIn(words: readonly Word[], other: readonly Word[]): number {
  const keys = new Set(other.map(({ key }) => key));
  return words.length === 0 ? 1 : words.filter(({ key }) => keys.has(key)).length / words.length;
}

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

/** The nearest word that both statements have, on one side of a run. */
interface Anchor {
  readonly key?: string;
  /** False when the run ends its part on this side, so that the word is another part's. */
  readonly holds: boolean;
}

interface Run {
  readonly words: Word[];
  readonly part: Part;
  readonly left: Anchor;
  readonly right: Anchor;
}

/** The runs of words that `other` lacks. Code may have lost its backticks. */
function runsOf(statement: Statement, other: Statement): Run[] {
  const isKept = ({ key, text, type }: Word): boolean =>
    other.keys.has(key) || (type === "name" && /\W/.test(text) && other.text.includes(text));
  const kept = statement.content.filter(isKept);
  return statement.parts.flatMap((part) => {
    const runs: Word[][] = [[]];
    for (const word of part.content) {
      if (isKept(word)) runs.push([]);
      else runs.at(-1)?.push(word);
    }
    const isWhole = runs.length === 1;
    return runs.flatMap((words, index) => {
      const at = words[0]?.start;
      if (at === undefined) return [];
      const left = {
        key: kept.findLast(({ start }) => start < at)?.key,
        holds: isWhole || index > 0,
      };
      const right = {
        key: kept.find(({ start }) => start > at)?.key,
        holds: isWhole || index < runs.length - 1,
      };
      return [{ words, part, left, right }];
    });
  });
}

const meet = (a: Anchor, b: Anchor): boolean => a.key === b.key && (a.holds || b.holds);

export function gapsOf(statement: Statement, other: Statement): Gap[] {
  const added = runsOf(other, statement);
  return runsOf(statement, other).map(({ words, part, left, right }) => ({
    words,
    part,
    replacement: added
      .filter((run) => meet(run.left, left) || meet(run.right, right))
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

/** Whether they are too few to restate anything. */
export const isFew = (words: readonly Word[]): boolean => words.length <= 1;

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
