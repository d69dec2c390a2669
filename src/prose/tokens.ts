/**
 * Cuts text into words. `tokensOf` is the tokenizer to use. Each of the other two says which
 * findings it would change.
 */
import { escapeRegExp } from "../text/messages.js";
import { anyOf } from "../text/regex.js";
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
const WORD =
  /[\u2e80-\ud7ff]|((?:(?![\u2e80-\ud7ff])[\p{L}\p{N}\p{M}])+?)(?:(n['’]t)\b|['’](?:s|re|ve|ll|d)\b|(?![\p{L}\p{N}\p{M}])|(?=[\u2e80-\ud7ff]))/giu;

/** The one tokenizer. */
export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  for (const match of text.matchAll(WORD)) {
    const [written, word = written, not] = match;
    const { start, end } = spanOfMatch(match);
    const key = word.toLowerCase();
    if (!not) words.push({ key, start, end });
    else if (key === "ca" || key === "wo") words.push({ key: "not", start, end });
    else
      words.push(
        { key, start, end: end - not.length },
        { key: "not", start: end - not.length, end },
      );
  }
  return words;
}

export const tokensOf = (text: string): string[] => wordsIn(text).map(({ key }) => key);

export interface WrittenWord extends Span {
  /** In lower case. */
  readonly key: string;
}

/** For a near match, which quotes the text back and counts its edits: "don't" stays one word. */
export function writtenWordsOf(text: string): WrittenWord[] {
  const words = text.matchAll(/[0-9A-Za-z\u00c0-\u1fff]+(?:['’][a-z]+)?|[\u3040-\ud7af]/g);
  return Array.from(words, (word) => ({
    key: word[0].toLowerCase().replace("’", "'"),
    ...spanOfMatch(word),
  }));
}

/**
 * For comparing whole files. Taken a character at a time, unrelated Chinese texts share much of
 * their vocabulary, and a new skill would pass for a renamed one.
 */
export const letterRunsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
