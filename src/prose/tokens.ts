/** Cuts text into words, and makes patterns of word lists. */
import { lazy } from "../text/lazy.js";
import { escapeRegExp } from "../text/messages.js";
import { anyOf, sequence } from "../text/regex.js";
import { spanOfMatch, type Span } from "../text/span.js";

/** The source of a pattern for literal text, in which either apostrophe stands for both. */
export const literal = (text: string): string => escapeRegExp(text).replace(/['’]/g, "['’]");

/** The source of a group that matches any word of the lists. */
export const anyWord = (...lists: (readonly string[])[]): string =>
  anyOf(...lists.flat().map(literal));

/** The edges of a word that no hyphen joins to another: "no" is not in "no-op". */
export const WORD_START = /(?<![\w-])/;
export const WORD_END = /(?![\w-])/;

export interface Word extends Span {
  /** In lower case, with "n't" as "not". */
  readonly key: string;
}

/** Scripts that put no spaces between words are taken a character at a time. */
const UNSPACED = "[\\u3040-\\ud7ff]";
const LETTER = `(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])`;
/** "1.5" and "1,000" are one word. */
const JOINED_DIGITS = "(?<=\\d)[.,](?=\\d)";
const CONTRACTION = `['’ʼ](t|s|re|ve|ll|d)(?!${LETTER})`;
const wordPattern = lazy(() =>
  sequence(
    [anyOf(UNSPACED, `(${LETTER}+(?:${JOINED_DIGITS}${LETTER}+)*)(?:${CONTRACTION})?`)],
    "giu",
  ),
);
const SHORTENED_VERBS = new Map([
  ["ca", "can"],
  ["wo", "will"],
]);

/** The one tokenizer. "Don't" is "do" and "not", and "it's" is "it". */
export function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(wordPattern())).flatMap((match) => {
    const [written, word = written, ending] = match;
    const { start, end } = spanOfMatch(match);
    const key = word.toLowerCase();
    if (ending?.toLowerCase() !== "t" || !/.n$/.test(key)) return { key, start, end };
    const [verb, joint] = [key.slice(0, -1), end - "n't".length];
    return [
      { key: SHORTENED_VERBS.get(verb) ?? verb, start, end: joint },
      { key: "not", start: joint, end },
    ];
  });
}

/** All of a text, for a diff: its words as written, its gaps, and each other character. */
export function piecesOf(text: string): string[] {
  const between = (start: number, end?: number): string[] =>
    text.slice(start, end).match(/[ \t\n]+|[^]/gu) ?? [];
  const words = wordsIn(text);
  const pieces = words.flatMap(({ start, end }, index) => [
    ...between(words[index - 1]?.end ?? 0, start),
    text.slice(start, end),
  ]);
  return [...pieces, ...between(words.at(-1)?.end ?? 0)];
}

export const tokensOf = (text: string): string[] => wordsIn(text).map(({ key }) => key);
