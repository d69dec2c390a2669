/** An item of a list, a piece of a split text, or what a regex captured. */
import {
  is,
  regex,
  unknown,
  untranslatable,
  type Search,
  type Text,
  type Value,
} from "../values.js";
import { isAnyHeading, locate, phraseOf, withRegex } from "./needles.js";
import { BY_LINE, isWhole, lengthOf, partOf, slice } from "./slices.js";
import { find } from "./text.js";

const CAPTURED = untranslatable(
  "It looks at what a regular expression captured. Keep the test, or pin the words that it protects.",
);

export function past(position: Value): Value {
  return is(position, "position") ? { ...position, offset: lengthOf(position) } : position;
}

function piece({ text, needle, cuts }: Search, index: number): Value {
  if (text.kind !== "text") return BY_LINE;
  if (isWhole(text) && needle === "---" && text.today.startsWith("---")) {
    if (index === 1 && cuts !== 1) return partOf(text, "frontmatter");
    if ((index === 2 || index === -1) && cuts === 2) return partOf(text, "body");
  }
  if (phraseOf(needle)?.trim() === "") return BY_LINE;
  const first = find(text, needle);
  if (index === 0) return slice(text, 0, first);
  if (index !== 1 && index !== -1) return BY_LINE;
  const rest = slice(text, past(first), undefined);
  if (cuts === 1 || !is(rest, "text")) return rest;
  if (locate(rest.today, needle)) return BY_LINE;
  return { ...rest, given: [...rest.given, { kind: "occurs", text, needle, min: 1, max: 1 }] };
}

const ANYTHING = String.raw`(?:\[\\s\\S\]|\[\^\]|\.)`;
const FRONTMATTER = new RegExp(String.raw`^\^---[\\rns*?]*\(${ANYTHING}[*+]\?\)[\\rn?]*\^?---`);
/** A start marker, the shortest stretch of anything, and an end marker. */
const STRETCH = new RegExp(
  String.raw`^(?<start>.+?)(?<open>\(?)(?<gap>${ANYTHING})[*+]\?\)?(?:\(\?(?<ahead>[=:])(?<inner>.+)\)|(?<end>.+))$`,
);

const REST_OF_FILE = new RegExp(String.raw`---[\\rns*?]*\((?:\[\\s\\S\]|\[\^\])\*\)\$?$`);
const DESCRIPTION = /^\^description:(?:\\s[*+]| [*+]?)\(\.[*+]\)\$?$/;

/** The value of a `description` that stands on its key's line. */
function descriptionOf(text: Text, source: string): Value {
  const front = isWhole(text) ? partOf(text, "frontmatter") : text;
  if (!is(front, "text") || front.part !== "frontmatter" || front.from || front.to) return CAPTURED;
  const today = withRegex(regex(source, "m"), (pattern) => pattern.exec(front.today)?.[1]);
  return today && !/^[>|]/.test(today) ? { ...front, part: "description", today } : CAPTURED;
}

function group({ text, needle }: Search, index: number): Value {
  if (text.kind !== "text" || typeof needle === "string") return CAPTURED;
  if (
    isWhole(text) &&
    index <= 1 &&
    FRONTMATTER.test(needle.source) &&
    (index === 1 || needle.source.endsWith("---"))
  )
    return partOf(text, "frontmatter");
  if (
    isWhole(text) &&
    index === 2 &&
    FRONTMATTER.test(needle.source) &&
    REST_OF_FILE.test(needle.source)
  )
    return partOf(text, "body");
  if (index === 1 && needle.flags === "m" && DESCRIPTION.test(needle.source))
    return descriptionOf(text, needle.source);
  const { start, open, gap, ahead, inner, end } = STRETCH.exec(needle.source)?.groups ?? {};
  if (start === undefined || index > (open ? 1 : 0) || (gap === "." && !needle.flags.includes("s")))
    return CAPTURED;
  const opening = regex(start, needle.flags);
  const closing = regex(inner ?? end ?? "", needle.flags);
  if (
    phraseOf(opening) === undefined ||
    (phraseOf(closing) === undefined && !(inner && isAnyHeading(closing)))
  )
    return CAPTURED;
  const from = find(text, opening);
  const to = find(text, closing, past(from));
  return slice(text, index === 0 ? from : past(from), index === 0 && ahead !== "=" ? past(to) : to);
}

/** An item of a list, a piece of a split, or a group of a match. A negative index counts from the end. */
export function item(value: Value, index: number): Value {
  if (typeof value === "string") return value.at(index);
  if (is(value, "list")) return value.items.at(index);
  if (is(value, "pieces")) return piece(value, index);
  if (is(value, "match")) return group(value, index);
  return is(value, "matches") ? CAPTURED : unknown("an item", value);
}

/** Where a match starts, or where it ends. */
export function positionOf(value: Value, side: "start" | "end"): Value {
  if (!is(value, "match")) return unknown("a match's position", value);
  const start = find(value.text, value.needle);
  return side === "start" ? start : past(start);
}
