/** Cutting a stretch out of a string, a list or a file's text. */
import { findFrontmatter } from "../../document/frontmatter.js";
import type { Claim } from "../claim.js";
import {
  is,
  list,
  regex,
  unknown,
  untranslatable,
  type Needle,
  type Position,
  type Text,
  type Unknown,
  type Value,
} from "../values.js";
import { startOf } from "./claims.js";
import { escapeRegex, isAnyHeading, locate, phraseOf, withFlag } from "./needles.js";

const FIXED_LENGTH = untranslatable(
  "It cuts the text at a fixed length, which changes with layout. Pin it in a `section` or `between` two markers.",
);
export const BY_LINE = untranslatable(
  "It goes through the text line by line, or piece by piece. Keep the test, or pin the words that it protects.",
);

export const isWhole = (text: Text): boolean => !text.part && !text.from && !text.to;

function lengthOf({ text, needle, today }: Position): number {
  return (locate(text.today, needle, today)?.end ?? today) - today;
}

/** The position just after the needle. */
export function past(position: Value): Value {
  return is(position, "position") ? { ...position, offset: lengthOf(position) } : position;
}

/** The frontmatter or the body of a whole file. */
export function partOf(text: Text, part: "frontmatter" | "body"): Value {
  const block = findFrontmatter(text.today);
  if (!block) return untranslatable("It cuts out frontmatter, and the file has none.");
  const today =
    part === "body" ? text.today.slice(block.end) : text.today.slice(block.start, block.end);
  const opens: Claim = { kind: "has", text, needle: regex("^---") };
  return { ...text, part, today, given: part === "body" ? [opens] : text.given };
}

const isFence = (needle: Needle): boolean => phraseOf(needle)?.trim() === "---";

/** A marker ignores case only if the text did when it was found, whatever is done to the slice later. */
function markerAt({ text, needle }: Position): Needle {
  if (!text.ignoresCase || isAnyHeading(needle)) return needle;
  return withFlag(typeof needle === "string" ? regex(escapeRegex(needle)) : needle, "i");
}

/** Why no pin can look at the stretch between these positions, if none can. */
function obstacleToCut(text: Text, from?: Position, to?: Position): Unknown | undefined {
  for (const end of [from, to]) {
    if (!end) continue;
    if (end.text.today !== text.today)
      return untranslatable("It cuts one text at a position found in another.");
    if (end.today < 0 && !(end === to && isAnyHeading(end.needle)))
      return untranslatable(
        `The marker ${JSON.stringify(phraseOf(end.needle) ?? "")} is not in the text, so the test does not look where it means to.`,
      );
    if (end.offset < 0 || end.offset > lengthOf(end) + 1) return FIXED_LENGTH;
  }
  if (from && to && from.needle === to.needle && from.today === to.today) return FIXED_LENGTH;
  if (from && to && to.today >= 0 && startOf(to) <= from.today)
    return untranslatable(
      "Its end marker comes before its start marker, so the test looks at nothing.",
    );
  if (!from && to?.after && to.after.today > 0)
    return untranslatable("It cuts at a later occurrence of a marker.");
  return undefined;
}

/**
 * A pin's `between` takes the file's first start marker, and the first end marker after it.
 * While these claims hold, the test takes the same.
 */
function markerClaims(text: Text, from?: Position, to?: Position): Claim[] {
  const claims: Claim[] = [];
  if (from?.after)
    claims.push({ kind: "before", first: from.after, second: { ...from, after: undefined } });
  if (from && text.from) {
    const file = { ...text, from: undefined, to: undefined, given: [] };
    const second = { ...from, text: file, after: undefined };
    claims.push({ kind: "before", first: { ...second, needle: text.from.needle }, second });
  }
  if (from && text.to) claims.push({ kind: "has", text, needle: from.needle });
  if (from && to && to.today >= 0 && to.after?.today !== from.today)
    claims.push({ kind: "before", first: from, second: to });
  if (to && text.to && !(isAnyHeading(to.needle) && isAnyHeading(text.to.needle)))
    claims.push({ kind: "has", text, needle: to.needle });
  return claims;
}

function cut(text: Text, from: Position | undefined, to: Position | undefined): Value {
  const obstacle = obstacleToCut(text, from, to);
  if (obstacle) return obstacle;
  const inherited = new Set([text, from?.text, to?.text].flatMap((each) => each?.given ?? []));
  return {
    ...text,
    today: text.today.slice(
      from ? startOf(from) : 0,
      to && to.today >= 0 ? startOf(to) : undefined,
    ),
    from: from ? { needle: markerAt(from), isInside: from.offset === 0 } : text.from,
    to: to ? { needle: markerAt(to), isInside: to.offset > 0 } : text.to,
    given: [...inherited, ...markerClaims(text, from, to)],
  };
}

/** Whether it is the `---` that closes a whole file's frontmatter. */
function closesFrontmatter(value: Value): boolean {
  if (!is(value, "position") || !isWhole(value.text) || !isFence(value.needle) || value.today <= 0)
    return false;
  const block = findFrontmatter(value.text.today);
  return block !== undefined && value.today < block.end;
}

export function slice(value: Value, from: Value, to: Value): Value {
  const isPlain = (end: Value): end is number | undefined =>
    end === undefined || typeof end === "number";
  if (isPlain(from) && isPlain(to)) {
    if (typeof value === "string") return value.slice(from, to);
    if (is(value, "list")) return list(value.items.slice(from, to));
  }
  if (is(value, "pieces")) return BY_LINE;
  if (!is(value, "text")) return unknown("a slice", value, from, to);
  const start = from === 0 ? undefined : from;
  const end = is(to, "size") && to.text.today === value.today ? undefined : to;
  if (closesFrontmatter(end) && isPlain(start) && (start ?? 0) <= 4)
    return partOf(value, "frontmatter");
  if (closesFrontmatter(start) && end === undefined) return partOf(value, "body");
  if (typeof start === "number" || typeof end === "number") return FIXED_LENGTH;
  if ((start === undefined || is(start, "position")) && (end === undefined || is(end, "position")))
    return cut(value, start, end);
  return unknown("a slice at a computed position", value, start, end);
}

/** `text.replace(/^---[\s\S]*?---/, "")`, the one single replacement in a file's text that can be followed. */
export function withoutFrontmatter(value: Value, needle: Value, replacement: Value): Value {
  const isFrontmatter =
    is(needle, "regex") && /^\^---.*[*+]\?.*---[\\rns*?+]*$/.test(needle.source);
  if (is(value, "text") && isWhole(value) && isFrontmatter && replacement === "")
    return partOf(value, "body");
  return unknown("a replacement", value, needle, replacement);
}
