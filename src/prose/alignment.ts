/** Finds the run of words that is nearest to a phrase, by edit distance over words. */
import { distance } from "fastest-levenshtein";
import type { Span } from "../text/span.js";
import type { Word } from "./tokens.js";
import { COMMONEST_WORDS } from "./vocabulary.js";

export interface Run extends Span {
  /** From 0, the same words, to 1. */
  readonly cost: number;
}

const MAX_COST = 0.4;
/** A text that holds less of the phrase than this is not worth aligning. */
const MIN_SHARED = 0.4;
const ADDED_WORD = 0.75;
const DROPPED_WORD = 1;

/**
 * What it costs to read one word as another: a new ending or a slip of the keys is half a change.
 * Stems would not see the slip.
 */
function changeCost(a: string, b: string): number {
  if (a === b) return 0;
  if (a[0] !== b[0] || Math.min(a.length, b.length) < 4 || Math.abs(a.length - b.length) > 3)
    return 1;
  return distance(a, b) <= Math.max(a.length, b.length) / 3 ? 0.5 : 1;
}

/** Sellers' algorithm: the cheapest way to turn `wanted` into some run of `words`. */
function cheapestRun(
  wanted: readonly string[],
  words: readonly Word[],
): { from: number; to: number; edits: number } {
  // For each wanted word, the cheapest run that matches up to it and ends at the current word.
  const column = wanted.map((key, index) => ({ key, edits: (index + 1) * DROPPED_WORD, from: 0 }));
  let best = { from: 0, to: 0, edits: Infinity };
  words.forEach(({ key }, at) => {
    let diagonalEdits = 0;
    let diagonalFrom = at;
    let above = { edits: 0, from: at + 1 };
    for (const cell of column) {
      const changed = diagonalEdits + changeCost(cell.key, key);
      const added = cell.edits + ADDED_WORD;
      const edits = Math.min(changed, added, above.edits + DROPPED_WORD);
      const from = edits === changed ? diagonalFrom : edits === added ? cell.from : above.from;
      diagonalEdits = cell.edits;
      diagonalFrom = cell.from;
      cell.edits = edits;
      cell.from = from;
      above = cell;
    }
    const { edits, from } = above;
    // Of equal costs, changed last words say more than dropped ones.
    if (edits < best.edits || (edits === best.edits && from === best.from))
      best = { from, to: at + 1, edits };
  });
  return best;
}

/** Gives a search for the run nearest to `wanted`, if one is near and keeps half of its topic. */
export function nearestRunTo(
  wanted: readonly string[],
): (words: readonly Word[]) => Run | undefined {
  const keys = new Set(wanted);
  const topic = [...keys].filter((key) => !COMMONEST_WORDS.includes(key));
  return (words) => {
    const shared = words.filter(({ key }) => keys.has(key)).length;
    if (shared < Math.floor(wanted.length * MIN_SHARED)) return undefined;
    const { from, to, edits } = cheapestRun(wanted, words);
    const cost = edits / wanted.length;
    const run = words.slice(from, to);
    const [first, last] = [run[0], run.at(-1)];
    if (cost > MAX_COST || !first || !last) return undefined;
    const kept = topic.filter((key) => run.some((word) => changeCost(key, word.key) < 1));
    return kept.length * 2 < topic.length ? undefined : { start: first.start, end: last.end, cost };
  };
}

const MIN_REMNANT_WORDS = 3;
const MAX_REMNANT_COST = 0.75;

/** A rule that loses its condition may be too short to be near, but its sentence is just how the phrase began or ended. */
export function asRemnantOf(wanted: readonly string[], sentence: readonly Word[]): Run | undefined {
  const [first, last] = [sentence[0], sentence.at(-1)];
  const dropped = wanted.length - sentence.length;
  const cost = dropped / wanted.length;
  if (!first || !last || sentence.length < MIN_REMNANT_WORDS) return undefined;
  if (dropped <= 0 || cost > MAX_REMNANT_COST) return undefined;
  const startsAt = (from: number): boolean =>
    sentence.every(({ key }, index) => key === wanted[from + index]);
  return startsAt(0) || startsAt(dropped) ? { start: first.start, end: last.end, cost } : undefined;
}
