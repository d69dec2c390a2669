import { lazy } from "../../text/lazy.js";
import { allMatches, precompiled } from "../../text/regex.js";
import { spanOfMatch, type Span } from "../../text/span.js";

/** A group that matches any entry of the vocabulary `lists`, for use inside a larger expression. */
export const anyOf = (...lists: (readonly string[])[]): string => `(?:${lists.flat().join("|")})`;

/** `(?:a|b)c` as `ac` and `bc`. */
function spelledOut(entry: string): string[] {
  const [, choices, rest] = /^\(\?:([a-z\d?|]+)\)(?![?*+{])(.*)$/.exec(entry) ?? [];
  return choices?.split("|").map((choice) => choice + rest) ?? [entry];
}

/**
 * As `anyOf`, for asking only whether one of very many entries is there. They are grouped by their first letter, so that
 * a word is tried against few of them. An entry must keep each `|` inside a group.
 */
export function anyOfMany(...lists: (readonly string[])[]): string {
  const byLetter = new Map<string, string[]>();
  for (const entry of lists.flat().flatMap(spelledOut)) {
    const letter = /^[a-z](?![?*+{])/.exec(entry)?.[0] ?? "";
    byLetter.set(letter, [...(byLetter.get(letter) ?? []), entry.slice(letter.length)]);
  }
  return anyOf([...byLetter].map(([letter, rests]) => letter + anyOf(rests)));
}

/** Matched against lower-cased text, because a case-insensitive expression takes several times as long to compile. */
export type Words = () => RegExp;

/** `source`, which is in lower case, as whole words in any case, with `gap` for each space in it. */
export function words(source: string, gap = "[ -]"): Words {
  return lazy(() => {
    const spaced = source.replaceAll(" ", `(?:${gap})`);
    return precompiled(new RegExp(`(?<![a-z0-9])(?:${spaced})(?:(?![a-z0-9])|(?<![a-z0-9]))`, "g"));
  });
}

/** Offsets are kept: "İ" is the one letter whose lower case is longer. */
export const lowerCase = (text: string): string => {
  const lower = text.toLowerCase();
  return lower.length === text.length ? lower : text.replaceAll("İ", "i").toLowerCase();
};

export const has = (text: string, pattern: RegExp | Words): boolean =>
  (pattern instanceof RegExp ? text.search(pattern) : lowerCase(text).search(pattern())) >= 0;

export interface Match extends Span {
  readonly text: string;
}

export function matches(text: string, wanted: RegExp | Words): Match[] {
  const [pattern, searched] =
    wanted instanceof RegExp ? [wanted, text] : [wanted(), lowerCase(text)];
  return allMatches(searched, pattern).map((match) => {
    const { start, end } = spanOfMatch(match);
    return { start, end, text: text.slice(start, end) };
  });
}
