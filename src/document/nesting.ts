import { LIMITS, UnreadableError } from "../text/limits.js";

const DEEP_LINE = new RegExp(
  `^(?:[ \\t]*(?:>|[-*+][ \\t]|\\d+[.)][ \\t])){${LIMITS.nesting * 10}}`,
  "m",
);
const DEEP_ITEM = new RegExp(`^( {${LIMITS.nesting * 2},})(?:[-*+]|\\d+[.)]) `, "gm");
const PREFIX = new RegExp(`[-*+>.)\\d \\t]{${LIMITS.nesting}}`, "y");

/** Both shapes above are at least twice as long as PREFIX, so a probe at each such step cannot miss one. */
function hasLongPrefix(text: string): boolean {
  for (let at = 0; at < text.length; at += LIMITS.nesting) {
    PREFIX.lastIndex = at;
    if (PREFIX.test(text)) return true;
  }
  return false;
}

/** Where nesting is so far past the limit that no parse is needed to tell, and one would take seconds. */
export function plainlyTooDeep(text: string): number | undefined {
  if (!hasLongPrefix(text)) return undefined;
  const items = [...text.matchAll(DEEP_ITEM)];
  return new Set(items.map((item) => item[1]?.length)).size > LIMITS.nesting
    ? items[0]?.index
    : DEEP_LINE.exec(text)?.index;
}

export function tooDeep(line: number): UnreadableError {
  return new UnreadableError(
    `it nests deeper than the limit of ${LIMITS.nesting} levels`,
    "Flatten the quotes, lists or emphasis on this line.",
    line,
  );
}
