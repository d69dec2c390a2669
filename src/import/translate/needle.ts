/** What a test looks for, as the keys of a pin. */
import { compilePattern } from "../../pins/needle.js";
import { escapeRegex, tokensOf } from "../evaluate/needles.js";
import type { Needle, Text } from "../values.js";

/** No pin says the same. The message is the reason. */
export class Untranslatable extends Error {}

export interface Sought {
  readonly phrase?: string;
  readonly pattern?: string;
  readonly ignore_case?: true;
  readonly dot_all?: true;
  readonly raw?: true;
}

/** A phrase as a pattern. White space at its ends is part of what the test asks, as in `"\n## Steps\n"`. */
function patternOfPhrase(phrase: string): string {
  const [, before = "", words = "", after = ""] = /^(\s*)([^]*?)(\s*)$/.exec(phrase) ?? [];
  const edge = (space: string, anchor: string): string =>
    space === "" ? "" : space.includes("\n") ? anchor : "\\s";
  const indent = /\n[ \t]+$/.test(before) ? "\\s+" : "";
  const inside = escapeRegex(words.replace(/\s*\n\s*/g, "\n")).replace(
    /(?<!\\)((?:\\\\)*)\\n/g,
    "$1\\s+",
  );
  return edge(before, "^") + indent + inside + edge(after, "$");
}

export const patternOf = ({ phrase, pattern }: Sought): string =>
  pattern ?? patternOfPhrase(phrase ?? "");

/** A pattern that can stand beside another. */
export function grouped(pattern: string): string {
  let depth = 0;
  for (const token of tokensOf(pattern)) {
    if (token.startsWith("(")) depth++;
    if (token === ")") depth--;
    if (token === "|" && depth === 0) return `(?:${pattern})`;
  }
  return pattern;
}

export const hasBackReference = (pattern: string): boolean =>
  tokensOf(pattern).some((token) => /^\\[1-9k]$/.test(token));

/** Whether it has a `^` or `$` that means an end of the whole text. */
export const hasTextAnchor = (needle: Needle): boolean =>
  typeof needle !== "string" &&
  !needle.flags.includes("m") &&
  tokensOf(needle.source).some((token) => token === "^" || token === "$");

/** skillpin always adds `m`, so an anchor without it is spelled out. */
function anchored(tokens: readonly string[], text: Text): string {
  if (text.from || text.to || text.part)
    throw new Untranslatable(
      "It asks how a slice starts or ends, and a pin's `^` and `$` match at every line.",
    );
  const space = text.isTrimmed ? "\\s*" : "";
  const spelled: Record<string, string> = {
    "^": `(?<![\\s\\S])${space}`,
    $: `${space}(?![\\s\\S])`,
  };
  return tokens.map((token) => (token === "^" || token === "$" ? spelled[token] : token)).join("");
}

/** A token that stands for one character: an escape or a class. */
const ONE_CHARACTER = /^(\[|\\[^bBk1-9])/;

/** Whether a pattern could miss in joined lines what it finds in the lines as they are written. */
function dependsOnLines(pattern: string): boolean {
  const tokens = tokensOf(pattern.replace(/\\(x0a|u000a|cJ)|\n/gi, "\\n"));
  const hasNegation = tokens.includes("(?!") || tokens.includes("(?<!");
  return tokens.some((token, i) => {
    if (token === "^" || token === "$") return true;
    if (token === ".") return hasNegation;
    if (!ONE_CHARACTER.test(token)) return false;
    const takes = (character: string): boolean => compilePattern(token, {}).test(character);
    // What stops at a line's end reaches further in joined lines. That loses a match only under a negation.
    if (!takes("\n")) return hasNegation && takes(" ");
    // A break and the indent after it are joined into one space.
    const isCounted = tokens[i + 1] === "{" || tokens[i + 1] === token;
    return !takes(" ") || (isCounted && !takes("a"));
  });
}

/** `isBan` is set when one more match can fail the pin, as it can with an upper bound on a count. */
export function soughtOf(needle: Needle, text: Text, isBan: boolean): Sought {
  const sought = keysOf(needle, text, isBan);
  const needsLines = isBan && sought.pattern !== undefined && dependsOnLines(sought.pattern);
  return needsLines ? { ...sought, raw: true } : sought;
}

function keysOf(needle: Needle, text: Text, isBan: boolean): Sought {
  const ignoreCase = text.ignoresCase || (typeof needle !== "string" && needle.flags.includes("i"));
  const common = ignoreCase ? { ignore_case: true as const } : {};
  if (needle === "")
    throw new Untranslatable("It looks for an empty string, which is always there.");
  if (typeof needle === "string") {
    if (needle.trim() === "") return { pattern: escapeRegex(needle), raw: true };
    return needle === needle.trim()
      ? { phrase: needle, ...common }
      : { pattern: patternOfPhrase(needle), ...common };
  }
  if (/[yv]/.test(needle.flags)) throw new Untranslatable("A `pattern` has no `y` or `v` flag.");
  const tokens = tokensOf(needle.source);
  if (tokens.includes("\\r")) {
    const isOptional = tokens.every((token, i) => token !== "\\r" || tokens[i + 1] === "?");
    if (!isOptional)
      throw new Untranslatable("It is about line endings, which a pin does not see.");
  }
  const isAnchored = hasTextAnchor(needle);
  const source = isAnchored ? anchored(tokens, text) : needle.source;
  // In squeezed text a space also stands for the break between two paragraphs.
  const isLoose = text.isSqueezed && isBan;
  const pattern = isLoose
    ? tokensOf(source)
        .map((token) => (token === " " ? "(?:\\s+)" : token))
        .join("")
    : source;
  const dotAll = (needle.flags.includes("s") || text.isSqueezed) && tokens.includes(".");
  return { pattern, ...common, ...(dotAll && { dot_all: true }), ...(isAnchored && { raw: true }) };
}
