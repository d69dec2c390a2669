/** A text that is split into lines. A callback is followed once, for a stand-in line, to learn what it looks for. */
import { is, regex, type Needle, type Position, type Text, type Value } from "../values.js";
import { escapeRegex, tokensOf } from "./needles.js";
import { BY_LINE, past, slice } from "./slices.js";
import { find, has, split } from "./text.js";

/** Gives the truth of a callback for a line and its index. */
export type LineTest = (line: Value, index: Value) => Value;

interface LineSearch {
  readonly needle: Needle;
  readonly line: Text;
  /** From `index > start`. */
  readonly after?: Position;
}

function searchOf(text: Text, test: LineTest): LineSearch | undefined {
  const line: Text = { ...text, isLine: true, isTrimmed: false };
  const index: Position = { kind: "position", text, needle: "\n", offset: 0, today: NaN };
  const truth = test(line, index);
  if (!is(truth, "fact")) return undefined;
  const claims = truth.claim.kind === "all" ? truth.claim.claims : [truth.claim];
  const [asked, ...others] = claims.filter(
    (each) => each.kind !== "before" || each.second !== index,
  );
  const bounds = claims.filter((each) => each.kind === "before");
  if (asked?.kind !== "has" || others.length > 0 || bounds.length > 1) return undefined;
  const seen = asked.text;
  if (seen.kind !== "text" || !seen.isLine || seen.from !== text.from || seen.to !== text.to)
    return undefined;
  if (seen.isSqueezed || seen.part !== text.part) return undefined;
  return { needle: asked.needle, line: seen, after: bounds[0]?.first };
}

/** A token that means more in a whole text than in a line: `[^a]`, `[a\s]`, `\n`, `\D`, `\W` or `(?!`. */
const LEAVES_LINE = /^(\[\^|\[.*\\s|\\[nDW]|\(\?<?!)/;

/** The needle for the whole text. Undefined when it could reach from one line into another there. */
function withinLine({ needle, line }: LineSearch, indent: string): Needle | undefined {
  if (typeof needle === "string" && !line.ignoresCase)
    return needle.includes("\n") ? undefined : needle;
  const { source, flags } = typeof needle === "string" ? regex(escapeRegex(needle)) : needle;
  const tokens = tokensOf(source);
  if (/[gsy]/.test(flags) || tokens.some((token) => LEAVES_LINE.test(token))) return undefined;
  const padded = tokens.map((token) =>
    token === "^" ? `^${indent}` : token === "$" ? "\\s*$" : token,
  );
  const ignoresCase = line.ignoresCase || flags.includes("i");
  return regex(line.isTrimmed ? padded.join("") : source, ignoresCase ? "im" : "m");
}

export function someLine(text: Text, test: LineTest): Value {
  const search = searchOf(text, test);
  const needle = search && !search.after ? withinLine(search, "[ \\t]*") : undefined;
  return needle ? has(text, needle) : BY_LINE;
}

/** A line's index is kept as the position of its start, so the needle must start the line. */
export function findLine(text: Text, test: LineTest): Value {
  const search = searchOf(text, test);
  const needle = search && withinLine(search, "");
  if (!is(needle, "regex") || !needle.source.startsWith("^")) return BY_LINE;
  return find(text, needle, search?.after && past(search.after));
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
