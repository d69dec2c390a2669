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
    new Map(
      SYNONYMS.flatMap((group) => {
        const stems = group.map(stem);
        return stems.map((one) => [one, stems[0]] as const);
      }),
    ),
);

/** In the order of the text. */
export function wordsOf(text: string): Words {
  const stems = tokensOf(text)
    .filter((token) => !IGNORED.has(token))
    .map(stem);
  return new Set(stems.map((one) => usualStems().get(one) ?? one));
}

export const union = (...sets: readonly Words[]): Words => new Set(sets.flatMap((set) => [...set]));

export const without = (words: Words, others: Words): Words =>
  new Set([...words].filter((word) => !others.has(word)));
