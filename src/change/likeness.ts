/** How much two texts have in common, for telling what a renamed thing has become. */
import { tokensOf } from "../prose/tokens.js";

export type Words = ReadonlySet<string>;

/** From this likeness up, one text may be an edit of the other. */
export const ALIKE = 0.5;

export const wordsOf = (text: string): Words => new Set(tokensOf(text));

const countShared = (a: Words, b: Words): number => [...a].filter((word) => b.has(word)).length;

/** From 0, no word shared, to 1. */
export const likeness = (a: Words, b: Words): number =>
  (2 * countShared(a, b)) / (a.size + b.size || 1);

/** Whether `now` is an edit of `old`, or has taken in its words among many others. */
export function holdsMostOf(old: string, now: string): boolean {
  const [wanted, present] = [wordsOf(old), wordsOf(now)];
  return countShared(wanted, present) >= ALIKE * wanted.size || likeness(wanted, present) >= ALIKE;
}

/** The one that scores highest, unless it ties or scores nothing. */
export function clearBest<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const [best, next] = items
    .map((item) => ({ item, score: score(item) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score > (next?.score ?? 0) ? best.item : undefined;
}

export function remembered<K, V>(make: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as V;
  };
}
