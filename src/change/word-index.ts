/** Finds the sentences that share a sentence's rarer words. */
import { wordsOf, type Words } from "../prose/words.js";
import type { Statement } from "./statements.js";

/** These bound the work for one sentence, however long or repetitive the skill is. */
const MAX_VISITS = 300;
const MAX_FOUND = 8;

const wordSets = new WeakMap<Statement, Words>();

export function wordsIn(statement: Statement): Words {
  let words = wordSets.get(statement);
  if (!words) wordSets.set(statement, (words = wordsOf(statement.sentence.text)));
  return words;
}

export class WordIndex {
  readonly #holders = new Map<string, Statement[]>();
  readonly #counts = new Map<string, number>();
  readonly #size: number;

  /** @param background The sentences that show which words are common. */
  constructor(searched: readonly Statement[], background: readonly Statement[]) {
    this.#size = background.length;
    for (const statement of background)
      for (const word of wordsIn(statement))
        this.#counts.set(word, (this.#counts.get(word) ?? 0) + 1);
    for (const statement of searched) {
      for (const word of wordsIn(statement)) {
        const holders = this.#holders.get(word);
        if (holders) holders.push(statement);
        else this.#holders.set(word, [statement]);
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

  /** The few that share the most with `words`. */
  nearest(words: Words): Statement[] {
    const rarestFirst = Array.from(words, (word) => ({
      weight: this.#weight(word),
      holders: this.#holders.get(word) ?? [],
    })).sort((a, b) => a.holders.length - b.holders.length);
    const scores = new Map<Statement, number>();
    let visits = 0;
    for (const { weight, holders } of rarestFirst) {
      visits += holders.length;
      if (visits > MAX_VISITS) break;
      for (const holder of holders) scores.set(holder, (scores.get(holder) ?? 0) + weight);
    }
    return [...scores]
      .sort(([a, first], [b, second]) => second - first || wordsIn(a).size - wordsIn(b).size)
      .slice(0, MAX_FOUND)
      .map(([statement]) => statement);
  }
}
