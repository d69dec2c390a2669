/** Where a file calls something by name. Labels, markers, npm scripts and image tags are written `a:b` too. */
import type { Document, Location } from "../../src/engine/rule.js";
import { escapeRegExp } from "../../src/text/messages.js";
import { allMatches, anyOf, sequence } from "../../src/text/regex.js";
import { spanAt, spanOfMatch, type Span } from "../../src/text/span.js";

export interface Call {
  /** The name and its plugin, without a slash. */
  readonly at: Location;
  readonly plugin?: string;
  readonly name: string;
}

/** It is no part of a longer word, a path, a URL or a closing tag. */
const START = /(?<=(?:^|[\s`"'([|*=“‘])[/$@]?)/;
/** Nor does a path, a file's ending or the open end of a template follow. */
const END = /(?![\w/@<{$…-]|[.:][\w<{[$*]|\*(?!\*)|\.\.\.)/;
/** It matches from the colon, which is far quicker to look for than the start of a word. */
const QUALIFIED = sequence(
  [":(?<=", START, /([a-z\d][\w-]*):/, ")", /([a-z\d](?:[\w:-]*[a-z\d])?)/, END],
  "gim",
);
/** `/garden:skill-name` shows the form of a call. */
const STAND_IN = /^(?:(?:skill|agent|command|sub-?command)(?:[-_]name)?|name|foo|x+|[A-Z_]+)$/;

/** `Skill(a:b)`, `Skill(skill: "a:b")` and `subagent_type="a:b"` */
const ARGUMENT = /\b(?:(?:Skill|Task|Agent)\(|(?:skill|agent|subagent_type)["'`]?\s*[:=])[\s"'`]*$/;
const KIND_BEFORE = anyOf(
  /\b(?:skill|(?:sub-?)?agent|slash command)s?[\s:*]+`$/,
  /\b(?:invoke|spawn|dispatch|delegate to)[\s:*]+`$/,
);
const SAYS_KIND = new RegExp(KIND_BEFORE, "i");
const KIND_AFTER = /^`\**\s+(?:skill|(?:sub-?)?agent|slash command)\b/i;

function around(document: Document, { start, end }: Span): [before: string, after: string] {
  return [document.text.slice(Math.max(0, start - 40), start), document.text.slice(end, end + 40)];
}

function isCall(document: Document, span: Span): boolean {
  const [before, after] = around(document, span);
  if (/<!--\s*\/?$/.test(before)) return false;
  if (before.endsWith("/") || ARGUMENT.test(before)) return true;
  return SAYS_KIND.test(before) || KIND_AFTER.test(after);
}

/** Each `PLUGIN:name` that follows a slash, is a tool's argument, or is said to be a skill or an agent. */
export function qualifiedCalls(document: Document): Call[] {
  return allMatches(document.text, QUALIFIED).flatMap((match) => {
    const [, plugin = "", name = ""] = match;
    const span = { start: match.index - plugin.length, end: spanOfMatch(match).end };
    const counts = isCall(document, span) && !STAND_IN.test(name) && !document.isHidden(span.start);
    return counts ? { at: document.at(span), plugin, name } : [];
  });
}

export const isPlainWord = (name: string): boolean => !/[-_:]/.test(name);

function isMention(document: Document, span: Span, written: string): boolean {
  const [before, after] = around(document, span);
  // One plain word, such as `docker` or `GET /search`, means many things beside a skill.
  if (isPlainWord(written)) {
    const isInsideCode = spanAt(document.code, span.start) && !/(?:[`"']|\n\s*)\/?$/.test(before);
    return !isInsideCode && isCall(document, span);
  }
  return isCall(document, span) || (/`[$@]?$/.test(before) && after.startsWith("`"));
}

/** Each of these names that stands in code marks or after a slash, with or without a plugin. */
export function mentionsOf(document: Document, names: readonly string[]): Call[] {
  const used = names.filter((name) => document.text.includes(name));
  if (used.length === 0) return [];
  const named = new RegExp(`(?:([\\w-]+):)?(${used.map(escapeRegExp).join("|")})`);
  return [...document.text.matchAll(sequence([START, named, END], "gm"))].flatMap((match) => {
    const [span, [written, plugin, name = ""]] = [spanOfMatch(match), match];
    const counts = isMention(document, span, written) && !document.isHidden(span.start);
    return counts ? { at: document.at(span), plugin, name } : [];
  });
}
