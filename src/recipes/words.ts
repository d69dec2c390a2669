import { spanOfMatch, type Span } from "../text/span.js";

/** A group that matches any entry of the vocabulary `lists`, for use inside a larger expression. */
export const anyOf = (...lists: (readonly string[])[]): string => `(?:${lists.flat().join("|")})`;

/**
 * As `anyOf`, for a search of whole files, where it matters only that some entry matches. V8 tries alternatives one by
 * one, so they are nested by their first letters.
 */
export function anyOfMany(entries: readonly string[], depth = 2): string {
  const byLetter = new Map<string, string[]>();
  for (const entry of depth === 2 ? entries.flatMap(spellOut) : entries) {
    const letter =
      depth > 0 && /^[a-z](?![?*+{])/.test(entry) && !hasOwnAlternatives(entry) ? entry[0]! : "";
    byLetter.set(letter, [...(byLetter.get(letter) ?? []), entry.slice(letter.length)]);
  }
  return anyOf(
    [...byLetter].map(([letter, rests]) =>
      letter === "" ? rests.join("|") : letter + anyOfMany(rests, depth - 1),
    ),
  );
}

/** An entry that opens with a plain group, such as `(?:go)?jq`, as one entry for each way to start. */
function spellOut(entry: string): string[] {
  const group = /^\(\?:([a-z |]+)\)(\??)(?![*+{])/.exec(entry);
  if (!group || hasOwnAlternatives(entry)) return [entry];
  return [...group[1]!.split("|"), ...(group[2] ? [""] : [])].map(
    (start) => start + entry.slice(group[0].length),
  );
}

function hasOwnAlternatives(entry: string): boolean {
  const outer = entry.replace(/\\.|\([^()]*\)/g, "");
  return outer === entry ? entry.includes("|") : hasOwnAlternatives(outer);
}

/** Matched against lower-cased text, because a case-insensitive expression takes several times as long to compile. */
export type Words = () => RegExp;

/** `source`, which is in lower case, as whole words in any case, with `gap` for each space in it. */
export function words(source: string, gap = "[ -]"): Words {
  let pattern: RegExp | undefined;
  return () =>
    (pattern ??= new RegExp(
      `(?<![a-z0-9])(?:${source.replaceAll(" ", `(?:${gap})`)})(?:(?![a-z0-9])|(?<![a-z0-9]))`,
      "g",
    ));
}

// One text is searched by many expressions in a row.
let last = { text: "", lower: "" };

/** Offsets are kept: "İ" is the one letter whose lower case is longer. */
export function lowerCase(text: string): string {
  if (text !== last.text) last = { text, lower: text.replaceAll("İ", "i").toLowerCase() };
  return last.lower;
}

export const has = (text: string, pattern: RegExp | Words): boolean =>
  (pattern instanceof RegExp ? text.search(pattern) : lowerCase(text).search(pattern())) >= 0;

export interface Match extends Span {
  readonly text: string;
}

export function matches(text: string, wanted: RegExp | Words): Match[] {
  const [pattern, searched] =
    wanted instanceof RegExp ? [wanted, text] : [wanted(), lowerCase(text)];
  const found: Match[] = [];
  // matchAll would copy the expression on each call, which is slow for ones of this size.
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(searched));)
    found.push({ ...spanOfMatch(match), text: text.slice(match.index, pattern.lastIndex) });
  return found;
}

/** The words of a name such as `$AGENT_REPLY` or `agentReply`. */
export const wordsOfName = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z0-9]+/gi, " ")
    .trim();
