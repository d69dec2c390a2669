/** A text that is split into lines. A callback is followed once, for a stand-in line, to learn what it looks for. */
import { is, regex, type Needle, type Position, type Text, type Value } from "../values.js";
import { past } from "./items.js";
import { escapeRegex, tokensOf } from "./needles.js";
import { BY_LINE, slice } from "./slices.js";
import { find, has, split } from "./text.js";

/** Gives the truth of a callback for a line and its index. */
export type LineTest = (line: Value, index: Value) => Value;

interface Wish {
  readonly needle: Needle;
  readonly line: Text;
  /** From `index > start`. */
  readonly after?: Position;
}

function wishOf(text: Text, test: LineTest): Wish | undefined {
  const line: Text = { ...text, isLine: true, isTrimmed: false };
  const index: Position = { kind: "position", text, needle: "\n", offset: 0, today: NaN };
  const truth = test(line, index);
  if (!is(truth, "fact")) return undefined;
  const claims = truth.claim.kind === "all" ? truth.claim.claims : [truth.claim];
  const [search, ...others] = claims.filter(
    (each) => each.kind !== "before" || each.second !== index,
  );
  const bounds = claims.filter((each) => each.kind === "before");
  if (search?.kind !== "has" || others.length > 0 || bounds.length > 1) return undefined;
  const seen = search.text;
  if (seen.kind !== "text" || !seen.isLine || seen.from !== text.from || seen.to !== text.to)
    return undefined;
  if (seen.isSqueezed || seen.part !== text.part) return undefined;
  return { needle: search.needle, line: seen, after: bounds[0]?.first };
}

/** The needle for the whole text. Undefined when it could reach from one line into another there. */
function withinLine({ needle, line }: Wish, indent: string): Needle | undefined {
  if (typeof needle === "string" && !line.ignoresCase)
    return needle.includes("\n") ? undefined : needle;
  const { source, flags } = typeof needle === "string" ? regex(escapeRegex(needle)) : needle;
  const tokens = tokensOf(source);
  if (/[gsy]/.test(flags) || tokens.some((token) => /^(\[\^|\[.*\\s|\\[nDW]|\(\?<?!)/.test(token)))
    return undefined;
  const padded = tokens.map((token) =>
    token === "^" ? `^${indent}` : token === "$" ? "\\s*$" : token,
  );
  const ignoresCase = line.ignoresCase || flags.includes("i");
  return regex(line.isTrimmed ? padded.join("") : source, ignoresCase ? "im" : "m");
}

export function someLine(text: Text, test: LineTest): Value {
  const wish = wishOf(text, test);
  const needle = wish && !wish.after ? withinLine(wish, "[ \\t]*") : undefined;
  return needle ? has(text, needle) : BY_LINE;
}

/** A line's index is kept as the position of its start, so the needle must start the line. */
export function findLine(text: Text, test: LineTest): Value {
  const wish = wishOf(text, test);
  const needle = wish && withinLine(wish, "");
  if (!is(needle, "regex") || !needle.source.startsWith("^")) return BY_LINE;
  return find(text, needle, wish?.after && past(wish.after));
}

export function sliceLines(text: Text, from: Value, to: Value): Value {
  if (is(to, "position") && to.offset !== 0) return BY_LINE;
  if (is(from, "position") && from.offset !== 0) {
    const rest = slice(text, past(from), undefined);
    const isPastLine = from.offset === 1 && is(rest, "text") && /^(\n|$)/.test(rest.today);
    return isPastLine ? split(slice(text, past(from), to), "\n") : BY_LINE;
  }
  const isNumbered = [from, to].some((end) => typeof end === "number" && end !== 0);
  return isNumbered ? BY_LINE : split(slice(text, from, to), "\n");
}
