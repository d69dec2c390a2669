/** A phrase or pattern, and how to look for it in one text. */
import { escapeRegExp, listOf, quote, shorten } from "../text/messages.js";
import { spanOfMatch, type Span } from "../text/span.js";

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

/** `matchAll` would copy the expression on each call. This one must have the `g` flag. */
export function* matchesOf(expression: RegExp, text: string): Generator<Span> {
  for (let from = 0; from <= text.length;) {
    expression.lastIndex = from;
    const match = expression.exec(text);
    if (!match) return;
    const span = spanOfMatch(match);
    yield span;
    const step = expression.unicode && (text.codePointAt(span.end) ?? 0) > 0xffff ? 2 : 1;
    from = span.end > span.start ? span.end : span.end + step;
  }
}

const SPACES = /\s+/y;

/** Where the words end, if they stand at `start` with white space between them. */
function endOfWords(words: readonly string[], text: string, start: number): number | undefined {
  let at = start;
  for (const word of words) {
    if (at > start) {
      SPACES.lastIndex = at;
      if (!SPACES.test(text)) return undefined;
      at = SPACES.lastIndex;
    }
    if (!text.startsWith(word, at)) return undefined;
    at += word.length;
  }
  return at;
}

/** An expression would do the same, but compiling one costs more than all the rest of a pin. */
function* matchesOfWords(words: readonly string[], text: string): Generator<Span> {
  const first = words[0] ?? "";
  for (let start = text.indexOf(first); start >= 0;) {
    const end = endOfWords(words, text, start);
    if (end !== undefined) yield { start, end };
    start = text.indexOf(first, end ?? start + 1);
  }
}

/** @param written The needle's pattern, or one of its phrases. */
export function searchFor(written: string, needle: Needle): Search {
  if (needle.pattern !== undefined) {
    const pattern = compilePattern(written, needle);
    return (text) => matchesOf(pattern, text);
  }
  const { ignore_case, raw } = needle;
  const words = raw ? [written] : written.normalize().trim().split(/\s+/);
  if (!ignore_case && words[0] !== "") return (text) => matchesOfWords(words, text);
  const expression = new RegExp(words.map(escapeRegExp).join("\\s+"), ignore_case ? "gi" : "g");
  return (text) => matchesOf(expression, text);
}
