/** An item of a list, a piece of a split text, or what a regex captured. */
import { is, unknown, type Search, type Value } from "../values.js";
import { CAPTURED, captured } from "./captures.js";
import { locate, phraseOf } from "./needles.js";
import { BY_LINE, isWhole, partOf, past, slice } from "./slices.js";
import { find, required } from "./text.js";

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

/** A negative index counts from the end. */
export function item(value: Value, index: number): Value {
  if (typeof value === "string") return value.at(index);
  if (is(value, "list")) return value.items.at(index);
  if (is(value, "pieces")) return piece(value, index);
  if (is(value, "match")) return captured(value, index);
  return is(value, "matches") ? CAPTURED : unknown("an item", value);
}

/** Where a match starts, or where it ends. */
export function positionOf(value: Value, side: "start" | "end"): Value {
  if (!is(value, "match")) return unknown("a match's position", value);
  const start = required(find(value.text, value.needle));
  return side === "start" ? start : past(start);
}
