/** The words that two texts share and those that differ, in runs long enough to read. */
import { diffArrays } from "diff";
import { anyOf, sequence } from "../text/regex.js";

/** Each text starts with the space that came before it. A run that is `same` may still differ in that. */
export interface Run {
  readonly isSame: boolean;
  readonly before: string;
  readonly after: string;
}

/** Chinese and Japanese have no spaces, so each character is a token. */
const IDEOGRAPH = /[\u3040-\u9fff]/;
/** "docs/a-b.md" is one word. */
const WORD = /[@#]?[\p{L}\p{N}\p{M}]+(?:[-_'’./][\p{L}\p{N}\p{M}]+)*/u;
const TOKEN = sequence([/\s*/, anyOf(IDEOGRAPH, WORD, /\S/)], "gu");
/** Shared text shorter than this, between two edits, is a coincidence that breaks up the reading. */
const SHORTEST_ISLAND = 9;
const MOST_EDITS = 400;
const MOST_INLINE_EDITS = 3;

function rawRuns(before: string, after: string): Run[] {
  const [old, now] = [before.match(TOKEN) ?? [], after.match(TOKEN) ?? []];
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
