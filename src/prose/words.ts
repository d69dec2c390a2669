/** Reduces text to the words that say what a rule is about. */
import { lazy } from "../text/lazy.js";
import { stem } from "./endings.js";
import { tokensOf } from "./tokens.js";
import { STOP_WORDS, SYNONYMS } from "./vocabulary.js";

export type Words = ReadonlySet<string>;

const IGNORED = new Set(STOP_WORDS);

/** From each stem to the first of its synonyms. */
const usualStems = lazy(
  () =>
    new Map(SYNONYMS.flatMap((group) => group.map((word) => [stem(word), stem(group[0] ?? word)]))),
);

/** The same for every form and synonym of a word in lower case. */
export function rootOf(word: string): string {
  const root = stem(word);
  return usualStems().get(root) ?? root;
}

/** In the order of the text. */
export function wordsOf(text: string): Words {
  return new Set(
    tokensOf(text)
      .filter((token) => !IGNORED.has(token))
      .map(rootOf),
  );
}

export const union = (...sets: readonly Words[]): Words => new Set(sets.flatMap((set) => [...set]));

export const without = (words: Words, others: Words): Words =>
  new Set([...words].filter((word) => !others.has(word)));
