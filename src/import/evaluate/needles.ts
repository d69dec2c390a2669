/** Looking for a phrase or a regex in today's text. */
import { LIMITS, withinTime } from "../../text/limits.js";
import { escapeRegExp } from "../../text/messages.js";
import type { Joined, Needle, Regex, Text } from "../values.js";

export const escapeRegex = (phrase: string): string => escapeRegExp(phrase).replaceAll("\n", "\\n");

/** Runs `work` with the regex. It throws when that is invalid or too slow, which ends the test that is being read. */
export function withRegex<T>({ source, flags }: Regex, work: (pattern: RegExp) => T): T {
  return withinTime(LIMITS.patternMs, () => work(new RegExp(source, flags)));
}

export function locate(
  text: string,
  needle: Needle,
  from = 0,
): { start: number; end: number } | undefined {
  if (typeof needle === "string") {
    const start = text.indexOf(needle, from);
    return start < 0 ? undefined : { start, end: start + needle.length };
  }
  const flags = `${needle.flags.replace("g", "")}g`;
  const match = withRegex({ ...needle, flags }, (pattern) => {
    pattern.lastIndex = from;
    return pattern.exec(text);
  });
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

export const todayOf = (text: Text | Joined | string): string =>
  typeof text === "string"
    ? text
    : text.kind === "text"
      ? text.today
      : text.parts.map(todayOf).join("");

/** The pieces of a regex's source: an escape, a class, a group's opening, or one character. */
export const tokensOf = (source: string): string[] =>
  source.match(/\\[\s\S]|\[(?:\\[\s\S]|[^\]\\])*\]|\(\?(?:<?[=!]|:|<\w+>)|[\s\S]/g) ?? [];

export const isLineBreak = (needle: Needle): boolean =>
  typeof needle === "string" ? needle === "\n" : /^(\\r\?)?\\n$/.test(needle.source);

export const hasCapture = (needle: Needle): boolean =>
  typeof needle !== "string" &&
  tokensOf(needle.source).some((token) => /^\((\?<\w+>)?$/.test(token));

/** The phrase that a marker looks for. A regex has one when it is only literal text, and white space around that. */
export function phraseOf(needle: Needle): string | undefined {
  if (typeof needle === "string") return needle;
  if (needle.flags.includes("i")) return undefined;
  const source = needle.source
    .replaceAll("\\r?", "")
    .replace(/\\s\*(?=\$|\\n|$)/g, "")
    .replace(/\\s\+/g, " ");
  const letters = tokensOf(source).map((token) => {
    if (token === "\\n") return "\n";
    if (token === "^" || token === "$") return needle.flags.includes("m") ? "\n" : undefined;
    if (/^\\\W$/.test(token)) return token.slice(1);
    return /^[\\.*+?()[{|]/.test(token) ? undefined : token;
  });
  return letters.includes(undefined) ? undefined : letters.join("");
}

/** Whether it looks for the next heading, whatever its title: `"\n## "` or `/^#{1,2}\s/m`. */
export function isAnyHeading(needle: Needle): boolean {
  if (typeof needle === "string") return /^\n+#+ ?$/.test(needle);
  const bare = needle.source.replace(/\(\?!\[\\s\\S\]\)|\\[nrsSZ]|\(\?[:=!]/g, "");
  return bare.includes("#") && /^[#^$|(){},\d+*? ]+$/.test(bare);
}
