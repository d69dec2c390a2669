/** Finds the passages of a changed skill that share a guard's words. */
import { clausesOf, type Clause } from "../prose/clauses.js";
import { union, wordsOf, type Words } from "../prose/words.js";
import type { Passage } from "./guard-passages.js";

export interface Candidate extends Passage {
  /** Its own words, and those of its lead-in. */
  readonly words: Words;
  /** Whether the base did not have it. */
  readonly isNew: boolean;
  /** Whether some passage of the base had just the same words, grammar aside. */
  readonly hasOldTopic: boolean;
  readonly position: number;
}

/** These bound the work for one guard, however long or repetitive the skill is. */
const ENOUGH_VISITS = 400;
const MAX_VISITS = 1500;
const MAX_CANDIDATES = 12;
export const MAX_SENTENCE = 3000;

const topicOf = ({ sentence }: Passage): string => [...wordsOf(sentence.text)].sort().join(" ");

export class PassageIndex {
  readonly #all: readonly Candidate[];
  readonly #holders = new Map<string, Candidate[]>();
  readonly #clauses = new Map<Candidate, Clause[]>();

  constructor(passages: readonly Passage[], base: readonly Passage[]) {
    const baseKeys = new Set(base.map(({ key }) => key));
    const baseTopics = new Set(base.map(topicOf));
    this.#all = passages.map((passage, position) => {
      const { text, leadIn } = passage.sentence;
      const words = wordsOf(`${text} ${leadIn?.text.slice(-300) ?? ""}`);
      return {
        ...passage,
        words,
        isNew: !baseKeys.has(passage.key),
        hasOldTopic: baseTopics.has(topicOf(passage)),
        position,
      };
    });
    for (const candidate of this.#all) {
      for (const word of candidate.words) {
        const holders = this.#holders.get(word);
        if (holders) holders.push(candidate);
        else this.#holders.set(word, [candidate]);
      }
    }
  }

  #count(word: string): number {
    return this.#holders.get(word)?.length ?? 0;
  }

  /** A word that was replaced by a synonym is nowhere, and must not outweigh the words that stayed. */
  #weight(word: string): number {
    return Math.log(2 + this.#all.length / Math.max(3, this.#count(word)));
  }

  /** How much of `words` is in `among`, from 0 to 1, with rare words counting for more. */
  share(words: Words, among: Words): number {
    let [found, total] = [0, 0];
    for (const word of words) {
      const weight = this.#weight(word);
      total += weight;
      if (among.has(word)) found += weight;
    }
    return total === 0 ? 1 : found / total;
  }

  /** The closest first. Old passages have places of their own, so that they cannot crowd out a new one. */
  nearest(words: Words): Candidate[] {
    const weights = [...words]
      .sort((a, b) => this.#count(a) - this.#count(b))
      .map((word) => ({ word, weight: this.#weight(word) }));
    const seen = new Set<Candidate>();
    for (const { word } of weights) {
      if (seen.size > 0 && seen.size + this.#count(word) > ENOUGH_VISITS) break;
      for (const holder of this.#holders.get(word)?.slice(0, MAX_VISITS) ?? []) seen.add(holder);
    }
    const ranked = Array.from(seen, (candidate) => ({
      candidate,
      score: weights.reduce(
        (sum, { word, weight }) => (candidate.words.has(word) ? sum + weight : sum),
        0,
      ),
    }))
      .sort((a, b) => b.score - a.score || a.candidate.words.size - b.candidate.words.size)
      .map(({ candidate }) => candidate);
    return [true, false].flatMap((isNew) =>
      ranked.filter((candidate) => candidate.isNew === isNew).slice(0, MAX_CANDIDATES),
    );
  }

  /** Its words and those of the new passages beside it, into which a sentence may have been split. */
  window({ position, document, words }: Candidate): Words {
    const beside = [-1, 1, 2].flatMap((step) => this.#all[position + step] ?? []);
    const near = beside.filter(
      (other) =>
        other.isNew && other.document === document && other.sentence.text.length <= MAX_SENTENCE,
    );
    return union(words, ...near.map((other) => other.words));
  }

  clauses(candidate: Candidate): Clause[] {
    let clauses = this.#clauses.get(candidate);
    if (!clauses) this.#clauses.set(candidate, (clauses = clausesOf(candidate.sentence)));
    return clauses;
  }
}
