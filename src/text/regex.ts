/** A piece of a regular expression. A string is its source, not literal text. Flags are ignored. */
type Part = RegExp | string;

function sourceOf(part: Part): string {
  return typeof part === "string" ? part : part.source;
}

/** The source of a group that matches any of the parts: `anyOf(/a+/, "b")` is `(?:a+|b)`. */
export function anyOf(...parts: readonly Part[]): string {
  return `(?:${parts.map(sourceOf).join("|")})`;
}

/** The parts one after another. They are not grouped, so give alternatives through `anyOf`. */
export function sequence(parts: readonly Part[], flags = ""): RegExp {
  return new RegExp(parts.map(sourceOf).join(""), flags);
}

/** In any script. The Unicode classes are slow to compile, so ASCII is tried first. */
export const hasLetterOrDigit = (text: string): boolean =>
  /[A-Za-z\d]/.test(text) || /[\p{L}\p{N}]/u.test(text);

/** Over 1,000 characters, and not all of them Latin-1, as most skills are. */
const LONG_TEXT = "’".padEnd(1001, "0");

/**
 * For a large expression. V8 compiles one to bytecode first, unless its first text is long, and
 * that takes ten times as long as compiling it to machine code.
 */
export function precompiled(pattern: RegExp): RegExp {
  LONG_TEXT.search(pattern);
  return pattern;
}

/** As `matchAll`, which is slow on short texts because it copies the expression. It needs the `g` flag, and must not match empty text. */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) found.push(match);
  return found;
}
