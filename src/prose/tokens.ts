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

/**
 * In lower case, with "n't" as "not". Scripts that put no spaces between words are compared a
 * character at a time.
 */
export const tokensOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\b(?:can|won)['’]t\b|n['’]t\b/g, " not")
    .replace(/['’](?:s|re|ve|ll|d)\b/g, "")
    .match(/[\u2e80-\ud7ff]|(?:(?![\u2e80-\ud7ff])[\p{L}\p{N}])+/gu) ?? [];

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
