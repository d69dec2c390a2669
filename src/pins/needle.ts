/** A phrase or pattern, and how to look for it in one text. */
import { escapeRegExp, listOf, quote, shorten } from "../text/messages.js";
import type { Span } from "../text/span.js";

export interface Needle {
  readonly phrase?: string;
  readonly pattern?: string;
  readonly any_of?: readonly string[];
  readonly ignore_case?: boolean;
  readonly dot_all?: boolean;
  readonly raw?: boolean;
  readonly whole_sentence?: boolean;
}

export const phrasesOf = (needle: Needle): readonly string[] =>
  needle.any_of ?? (needle.phrase === undefined ? [] : [needle.phrase]);

export function describeNeedle(needle: Needle): string {
  if (needle.pattern !== undefined) return `pattern /${shorten(needle.pattern)}/`;
  const quoted = phrasesOf(needle).map((phrase) => quote(phrase));
  return `phrase ${listOf(quoted, "or")}`;
}

/** `\p{...}` and `\u{...}` need the `u` flag, and without it would silently mean something else. */
export function compilePattern(source: string, { ignore_case, dot_all, raw }: Needle): RegExp {
  const flags = `gm${ignore_case ? "i" : ""}${dot_all ? "s" : ""}${/(?<!\\)\\[pPu]\{/.test(source) ? "u" : ""}`;
  return new RegExp(raw ? source : source.normalize(), flags);
}

export type Search = (text: string) => Iterable<Span>;

export function* matchesOf(expression: RegExp, text: string): Generator<Span> {
  for (const match of text.matchAll(expression))
    yield { start: match.index, end: match.index + match[0].length };
}

/** @param written The needle's pattern, or one of its phrases. */
export function searchFor(written: string, needle: Needle): Search {
  const { ignore_case, raw } = needle;
  let expression = needle.pattern === undefined ? undefined : compilePattern(written, needle);
  const words = expression ? [] : raw ? [written] : written.normalize().trim().split(/\s+/);
  return (text) => {
    // Compiling an expression costs more than all the rest of a pin, so a text that lacks one of the words is spared it.
    if (!ignore_case && !words.every((word) => text.includes(word))) return [];
    expression ??= new RegExp(words.map(escapeRegExp).join("\\s+"), ignore_case ? "gi" : "g");
    return matchesOf(expression, text);
  };
}
