/** Looking for a phrase or a regex in today's text. */
import { NODE } from "../../node/runtime.js";
import { LIMITS } from "../../text/limits.js";
import { escapeRegExp } from "../../text/messages.js";
import type { Joined, Needle, Regex, Text } from "../values.js";

export const escapeRegex = (phrase: string): string => escapeRegExp(phrase).replaceAll("\n", "\\n");

/** Runs `work` with the regex. It throws when that is invalid or too slow, which ends the test that is being read. */
export function withRegex<T>({ source, flags }: Regex, work: (pattern: RegExp) => T): T {
  return NODE.withinTime(LIMITS.patternMs, () => work(new RegExp(source, flags)));
}

export const withFlag = (needle: Regex, flag: string): Regex => ({
  ...needle,
  flags: needle.flags.replace(flag, "") + flag,
});

export function locate(
  text: string,
  needle: Needle,
  from = 0,
): { start: number; end: number } | undefined {
  if (typeof needle === "string") {
    const start = text.indexOf(needle, from);
    return start < 0 ? undefined : { start, end: start + needle.length };
  }
  const match = withRegex(withFlag(needle, "g"), (pattern) => {
    pattern.lastIndex = from;
    return pattern.exec(text);
  });
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

export function occurrences(text: string, needle: Needle): number {
  let count = 0;
  let found = locate(text, needle);
  for (; found && found.end > found.start; count++) found = locate(text, needle, found.end);
  return count;
}

export function todayOf(text: Text | Joined | string): string {
  if (typeof text === "string") return text;
  return text.kind === "text" ? text.today : text.parts.map(todayOf).join("");
}

const ESCAPE = String.raw`\\[\s\S]`;
const CLASS = String.raw`\[(?:${ESCAPE}|[^\]\\])*\]`;
/** `(?=`, `(?<!`, `(?:` or `(?<name>`. */
const OPENING = String.raw`\(\?(?:<?[=!]|:|<\w+>)`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|${CLASS}|${OPENING}|[\s\S]`, "g");

/** The pieces of a regex's source: an escape, a class, a group's opening, or one character. */
export const tokensOf = (source: string): string[] => source.match(TOKEN) ?? [];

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
