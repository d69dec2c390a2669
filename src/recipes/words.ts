import { spanOfMatch, type Span } from "../document/span.js";

/** A group that matches any entry of the vocabulary `lists`, for use inside a larger expression. */
export const anyOf = (...lists: (readonly string[])[]): string => `(?:${lists.flat().join("|")})`;

/** `source` as whole words in any case, with `gap` for each space in it. */
export function words(source: string, gap = "[ -]"): RegExp {
  return new RegExp(`(?<![a-z0-9])(?:${source.replaceAll(" ", `(?:${gap})`)})(?:(?![a-z0-9])|(?<![a-z0-9]))`, "gi");
}

export const has = (text: string, pattern: RegExp): boolean => text.search(pattern) >= 0;

export interface Match extends Span {
  readonly text: string;
}

export function matches(text: string, pattern: RegExp): Match[] {
  const found: Match[] = [];
  // matchAll would copy the expression on each call, which is slow for ones of this size.
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text)); ) found.push({ ...spanOfMatch(match), text: match[0] });
  return found;
}

/** The words of a name such as `$AGENT_REPLY` or `agentReply`. */
export const wordsOfName = (name: string): string => name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[^a-z0-9]+/gi, " ").trim();

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
