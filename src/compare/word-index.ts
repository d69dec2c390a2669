/** Finds the texts that share a text's rarer words, at a cost that does not grow with their number. */
import type { Words } from "../prose/words.js";

const MAX_VISITS = 300;
const MAX_FOUND = 8;

interface Worded {
  readonly words: Words;
}

export class WordIndex<T extends Worded> {
  readonly #holders = new Map<string, T[]>();
  readonly #counts = new Map<string, number>();
  readonly #size: number;

  /** @param background The texts that show which words are common. */
  constructor(searched: readonly T[], background: readonly Worded[] = searched) {
    this.#size = background.length;
    for (const { words } of background)
      for (const word of words) this.#counts.set(word, (this.#counts.get(word) ?? 0) + 1);
    for (const item of searched) {
      for (const word of item.words) {
        const holders = this.#holders.get(word);
        if (holders) holders.push(item);
        else this.#holders.set(word, [item]);
      }
    }
  }

  /** A word that was replaced by a synonym is nowhere else, and must not outweigh those that stayed. */
  #weight(word: string): number {
    return Math.log(2 + this.#size / Math.max(4, this.#counts.get(word) ?? 0));
  }

  /** How much of `words` is in `among`, from 0 to 1, with rare words counting for more. */
  share(words: Words, among: Words): number {
    let [found, total] = [0, 0];
    for (const word of words) {
      const weight = this.#weight(word);
      total += weight;
      if (among.has(word)) found += weight;
    }
    return total === 0 ? 0 : found / total;
  }

  /** The few that share the most with `words`, best first. */
  nearest(words: Words): T[] {
    const rarestFirst = Array.from(words, (word) => ({
      weight: this.#weight(word),
      holders: this.#holders.get(word) ?? [],
    })).sort((a, b) => a.holders.length - b.holders.length);
    const scores = new Map<T, number>();
    let visits = 0;
    for (const { weight, holders } of rarestFirst) {
      visits += holders.length;
      if (visits > MAX_VISITS) break;
      for (const holder of holders) scores.set(holder, (scores.get(holder) ?? 0) + weight);
    }
    return [...scores]
      .sort(([a, first], [b, second]) => second - first || a.words.size - b.words.size)
      .slice(0, MAX_FOUND)
      .map(([item]) => item);
  }
}
