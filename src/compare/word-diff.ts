/** The words that two texts share and those that differ, in runs long enough to read. */
import { diffArrays } from "diff";
import { foldCharacters } from "../document/typography.js";
import { lazy } from "../text/lazy.js";
import { oneLine } from "../text/messages.js";
import { anyOf, sequence } from "../text/regex.js";

/** Each text starts with the space that came before it. A run that is `same` may still differ in that. */
export interface Run {
  readonly isSame: boolean;
  readonly before: string;
  readonly after: string;
}

/** Chinese and Japanese have no spaces, so each character is a token. */
const IDEOGRAPH = /[\u3040-\u9fff]/;
const tokenPattern = lazy(() => {
  // "docs/a-b.md" is one word.
  const word = /[@#]?[\p{L}\p{N}\p{M}]+(?:[-_'’./][\p{L}\p{N}\p{M}]+)*/u;
  return sequence([/\s*/, anyOf(IDEOGRAPH, word, /\S/)], "gu");
});
/** Shared text shorter than this, between two edits, is a coincidence that breaks up the reading. */
const SHORTEST_ISLAND = 9;
const MOST_EDITS = 400;
const MOST_INLINE_EDITS = 3;

function rawRuns(before: string, after: string): Run[] {
  const [old, now] = [before.match(tokenPattern()) ?? [], after.match(tokenPattern()) ?? []];
  const trimmed = (tokens: string[]): string[] => tokens.map((token) => token.trim());
  const parts = diffArrays(trimmed(old), trimmed(now), { maxEditLength: MOST_EDITS });
  return (
    parts?.map(({ added, removed, count }) => ({
      isSame: !added && !removed,
      before: added ? "" : old.splice(0, count).join(""),
      after: removed ? "" : now.splice(0, count).join(""),
    })) ?? [{ isSame: false, before, after }]
  );
}

export function wordRuns(before: string, after: string): Run[] {
  const runs: Run[] = [];
  rawRuns(before, after).forEach((run, index, all) => {
    const isIsland = index > 0 && index < all.length - 1 && run.after.length < SHORTEST_ISLAND;
    const last = runs.at(-1);
    if (!last || last.isSame || (run.isSame && !isIsland)) runs.push(run);
    else
      runs[runs.length - 1] = {
        isSame: false,
        before: last.before + run.before,
        after: last.after + run.after,
      };
  });
  return runs;
}

/** The part of the longer side that both share, from 0 to 1. */
export function sharedPart(runs: readonly Run[]): number {
  const length = (some: readonly Run[], side: "before" | "after"): number =>
    some.reduce((sum, run) => sum + run[side].length, 0);
  const same = runs.filter((run) => run.isSame);
  return length(same, "after") / Math.max(1, length(runs, "before"), length(runs, "after"));
}

/** A few edits read best inside the sentence. More read best as the old sentence above the new. */
export function readsInline(runs: readonly Run[]): boolean {
  const edits = runs.filter((run) => !run.isSame);
  const isOneSided = edits.every((run) => !run.before) || edits.every((run) => !run.after);
  return edits.length <= MOST_INLINE_EDITS && (isOneSided || sharedPart(runs) >= 0.5);
}

export interface Marks {
  same(text: string): string;
  removed(text: string): string;
  added(text: string): string;
}

/** One side of the runs, or both in one line. The marks never take in the space before a run. */
export function markRuns(
  runs: readonly Run[],
  side: "before" | "after" | "both",
  marks: Marks,
): string {
  const mark = (text: string, how: (text: string) => string): string =>
    text && (/^\s/.test(text) ? " " : "") + how(text.trimStart());
  const parts = runs.map(({ isSame, before, after }, index) => {
    if (isSame) {
      const followsRemoval = side === "both" && runs[index - 1]?.after === "";
      return mark(side === "before" || followsRemoval ? before : after, marks.same);
    }
    const removed = side === "after" ? "" : mark(before, marks.removed);
    const gap = removed && after && !/^\s/.test(after) && index === 0 ? " " : "";
    return removed + (side === "before" ? "" : gap + mark(after, marks.added));
  });
  return parts.join("");
}

/** The Greek and Cyrillic blocks, which hold the letters that pass for Latin ones. */
const LATIN_LOOKING = /[\u0370-\u052f]/;

function looksAlike(a: string, b: string): boolean {
  const plain = (word: string): string => foldCharacters(word).normalize("NFKC");
  const [left, right] = [plain(a), plain(b)];
  if (left.length !== right.length) return false;
  if (left === right) return a !== b;
  const isMixed = (x: string, y: string): boolean => /[a-z]/i.test(x) && LATIN_LOOKING.test(y);
  const pairs = left.split("").map((x, at) => [x, right.charAt(at)] as const);
  return (
    pairs.some(([x, y]) => x === y) &&
    pairs.every(([x, y]) => x === y || isMixed(x, y) || isMixed(y, x))
  );
}

/** Names the characters that tell look-alike words apart: ` (U+2019)`. */
function codePointNote({ before, after }: Run): string {
  const [removed, added] = [before.trim().split(" "), after.trim().split(" ")];
  const onlyIn = (word: string, other: string): string[] =>
    Array.from(word).filter((character) => character > "\x7f" && !other.includes(character));
  const characters = removed.flatMap((was, at) => {
    const now = added[at] ?? "";
    return looksAlike(was, now) ? [...onlyIn(was, now), ...onlyIn(now, was)] : [];
  });
  const names = [...new Set(characters)].map(
    (character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
  );
  return names.length === 0 ? "" : ` (${names.join(", ")})`;
}

/** How many unchanged words stay beside an edit. */
const CONTEXT = 5;

function shortened(text: string, isFirst: boolean, isLast: boolean): string {
  const words = text.match(/\s*\S+/g) ?? [];
  if (words.length <= 2 * CONTEXT + 2) return text;
  const head = isFirst ? "" : `${words.slice(0, CONTEXT).join("")} `;
  return `${head}…${isLast ? "" : words.slice(-CONTEXT).join("")}`;
}

/** An edit in one line, for a message, as git marks it: `[-old-]{+new+}`. Long runs of unchanged words are cut short. */
export function wordDiff(was: string, now: string): string {
  const runs = wordRuns(oneLine(was), oneLine(now)).map((run, index, all) => {
    const cut = (text: string): string => shortened(text, index === 0, index === all.length - 1);
    return run.isSame ? { ...run, before: cut(run.before), after: cut(run.after) } : run;
  });
  const parts = runs.map((run, index) => {
    if (run.isSame) return runs[index - 1]?.after === "" ? run.before : run.after;
    const [removed, added] = [run.before.trim(), run.after.trim()];
    const space = /^\s/.test(run.before || run.after) ? " " : "";
    const marked = (removed && `[-${removed}-]`) + (added && `{+${added}+}`);
    return space + marked + codePointNote(run);
  });
  return parts.join("");
}
