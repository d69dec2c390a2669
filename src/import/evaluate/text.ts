/** The operations on strings that every language has. Each takes any values, and gives `Unknown` for those it cannot follow. */
import {
  is,
  isCompound,
  isNeedle,
  fact,
  list,
  regex,
  unknown,
  untranslatable,
  type Joined,
  type Needle,
  type Text,
  type Value,
} from "../values.js";
import { escapeRegex, hasCapture, isLineBreak, locate, withFlag, withRegex } from "./needles.js";

const MAX_STRING = 1_000_000;

/** Applies `change` to a file's text, or to each part of joined text. */
function rewritten(value: Value, change: (text: string) => string, marks: Partial<Text>): Value {
  const part = (each: Text | string): Text | string =>
    typeof each === "string" ? change(each) : { ...each, ...marks, today: change(each.today) };
  if (typeof value === "string" || is(value, "text")) return part(value);
  if (is(value, "joined")) return { kind: "joined", parts: value.parts.map(part) };
  return unknown("a rewritten text", value);
}

export const lower = (value: Value): Value =>
  rewritten(value, (text) => text.toLowerCase(), { ignoresCase: true });

export const upper = (value: Value): Value =>
  rewritten(value, (text) => text.toUpperCase(), { ignoresCase: true });

/** Each run of white space becomes one space. */
const squeeze = (value: Value): Value =>
  rewritten(value, (text) => text.replace(/\s+/g, " "), { isSqueezed: true });

export const trim = (value: Value): Value =>
  is(value, "joined") ? value : rewritten(value, (text) => text.trim(), { isTrimmed: true });

/** Strings, numbers and files' text, one after another. */
export function concatenate(values: readonly Value[]): Value {
  const parts: (Text | string)[] = [];
  for (const value of values) {
    if (!isCompound(value)) parts.push(String(value));
    else if (value.kind === "text") parts.push(value);
    else if (value.kind === "joined") parts.push(...value.parts);
    else if (value.kind === "native" && value.path !== undefined) parts.push(value.path);
    else return unknown("a computed string", ...values);
  }
  const filled = parts.filter((part) => part !== "");
  if (filled.length === 1) return filled[0];
  if (filled.length > 1000) return unknown("a very long text", ...values);
  if (filled.some(isCompound)) return { kind: "joined", parts: filled };
  const text = filled.join("");
  return text.length > MAX_STRING ? unknown("a very long string") : text;
}

const isSpaces = (needle: Value): boolean => is(needle, "regex") && needle.source === "\\s+";

export function join(items: Value, separator: Value): Value {
  if (is(items, "pieces") && items.cuts !== Infinity) {
    if (isSpaces(items.needle) && separator === " ") return squeeze(items.text);
    if (items.needle === separator) return items.text;
    if (isLineBreak(items.needle) && separator === "\n" && !items.cuts) return items.text;
  }
  if (!is(items, "list")) return unknown("a joined list", items, separator);
  return concatenate(items.items.flatMap((item, i) => (i === 0 ? [item] : [separator, item])));
}

/** The source of a search for white space or a line break, such as `\s+` or `\s*\n\s*`. */
const LAYOUT = /^(\\s\+|(\\s\*)?(\\r\?)?\\n(\+|\\s\*)?)$/;

/** Replaces every match. In a file's text, only changes of layout are followed. */
export function replaceAll(value: Value, needle: Value, replacement: Value): Value {
  if (!isNeedle(needle) || typeof replacement !== "string")
    return unknown("a replacement", value, needle, replacement);
  if (typeof value === "string") {
    if (value.length * replacement.length > MAX_STRING) return unknown("a very long string");
    if (typeof needle === "string") return value.split(needle).join(replacement);
    return withRegex(withFlag(needle, "g"), (pattern) => value.replace(pattern, replacement));
  }
  if (!is(value, "text", "joined")) return unknown("a replacement", value);
  const source =
    typeof needle === "string" ? escapeRegex(needle).replaceAll("\r", "\\r") : needle.source;
  if (replacement === "\n" && ["\\r\\n", "\\r\\n?", "\\r?\\n", "\\r"].includes(source))
    return value;
  if (replacement === "" && source === "\\r") return value;
  if (replacement === " " && LAYOUT.test(source)) return squeeze(value);
  return untranslatable("The test rewrites the text before it looks at it.");
}

/** Whether a phrase or a regex is found in a string or a file's text. */
export function has(value: Value, needle: Value): Value {
  if (is(value, "text", "joined") && is(needle, "text", "joined"))
    return untranslatable("It looks for one file's text in another. A shared block can say that.");
  if (!isNeedle(needle)) return unknown("a computed phrase", value, needle);
  if (typeof value === "string") return locate(value, needle) !== undefined;
  return is(value, "text", "joined")
    ? fact({ kind: "has", text: value, needle })
    : unknown("a search", value);
}

export function startsWith(value: Value, phrase: Value): Value {
  return typeof phrase === "string"
    ? has(value, regex(`^${escapeRegex(phrase)}`))
    : unknown("a computed phrase", value, phrase);
}

export function endsWith(value: Value, phrase: Value): Value {
  return typeof phrase === "string"
    ? has(value, regex(`${escapeRegex(phrase)}$`))
    : unknown("a computed phrase", value, phrase);
}

/** Where a phrase or a regex first stands at or after `from`, or -1. */
export function find(value: Value, needle: Value, from?: Value): Value {
  if (!isNeedle(needle)) return unknown("a computed phrase", value, needle);
  if (typeof value === "string" && (from === undefined || typeof from === "number"))
    return locate(value, needle, from)?.start ?? -1;
  if (is(value, "joined"))
    return untranslatable(
      "It looks for a position in several files' joined text. An `order` is within one file.",
    );
  if (!is(value, "text")) return unknown("a position", value, from);
  const after = is(from, "position") && from.text.today === value.today ? from : undefined;
  if (!after && from !== undefined && from !== 0)
    return unknown("a search from a computed position", value, from);
  const today = locate(value.today, needle, after ? after.today + after.offset : 0)?.start ?? -1;
  return { kind: "position", text: value, needle, after, offset: 0, today };
}

/** The first match: a list of its groups, or null. `item` gives a group. */
export function match(value: Value, needle: Value): Value {
  if (is(value, "text", "joined") && isNeedle(needle))
    return { kind: "match", text: value, needle };
  if (typeof value !== "string" || !is(needle, "regex")) return unknown("a match", value, needle);
  const found = withRegex(needle, (pattern) => pattern.exec(value));
  return found && list(found);
}

/** Every match, for counting. */
export function matches(value: Value, needle: Value): Value {
  if (is(value, "text", "joined") && isNeedle(needle))
    return { kind: "matches", text: value, needle };
  return unknown("a list of matches", value, needle);
}

export const count = (value: Value, needle: Value): Value => length(matches(value, needle));

/** Cuts at each match, or at the first `cuts` of them. `item` gives a piece. */
export function split(value: Value, needle: Value, cuts?: Value): Value {
  if (!isNeedle(needle) || (cuts !== undefined && typeof cuts !== "number"))
    return unknown("a split", value, needle, cuts);
  // What a separator captures becomes a piece too.
  if (is(value, "text", "joined") && !hasCapture(needle))
    return { kind: "pieces", text: value, needle, cuts };
  if (typeof value !== "string") return unknown("a split", value);
  if (typeof needle !== "string")
    return cuts === undefined
      ? list(withRegex(needle, (pattern) => value.split(pattern)))
      : unknown("a split");
  const pieces = value.split(needle);
  if (cuts === undefined || cuts < 0 || cuts >= pieces.length) return list(pieces);
  return list([...pieces.slice(0, cuts), pieces.slice(cuts).join(needle)]);
}

/** The same text, for a test that throws unless the needle is in it. */
function withMatch(text: Text | Joined, needle: Needle): Text | Joined {
  if (text.kind !== "text") return text;
  return { ...text, given: [...text.given, { kind: "has", text, needle }] };
}

/** A position at which the test throws, when there is none. */
export const required = (position: Value): Value =>
  is(position, "position") ? { ...position, isRequired: true } : position;

export function length(value: Value): Value {
  if (typeof value === "string") return value.length;
  if (is(value, "list")) return value.items.length;
  if (is(value, "record")) return value.fields.size;
  if (is(value, "text")) return { kind: "size", text: value, unit: "characters" };
  if (is(value, "sieve")) return { ...value, isLength: true };
  if (is(value, "matches", "pieces") && value.cuts === undefined)
    return {
      kind: "count",
      text: value.mayBeNull ? withMatch(value.text, value.needle) : value.text,
      needle: value.needle,
      offset: value.kind === "pieces" ? 1 : 0,
    };
  return unknown("a length", value);
}

/** In UTF-8. */
export function byteLength(value: Value): Value {
  if (typeof value === "string") return Buffer.byteLength(value);
  return is(value, "text")
    ? { kind: "size", text: value, unit: "bytes" }
    : unknown("a size", value);
}
