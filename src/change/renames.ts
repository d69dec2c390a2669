/** Finds the words that a change replaced in the same way in several sentences. */
import { diffArrays } from "diff";
import type { Rename, SentenceChange } from "./sentence-change.js";

const MIN_SENTENCES = 2;
const MAX_WORDS = 4;
/** Bounds the cost of comparing two long sentences. */
const MAX_EDITS = 24;

/** A name or a path is one piece, and the punctuation around it is not part of it. */
const piecesOf = (text: string): string[] =>
  text.match(/[\w/$@-]+(?:[.:][\w/-]+)*|\s+|[^]/gu) ?? [];

/** The one replacement, perhaps made more than once, that turns a text into the other. */
function soleReplacement(was: string, now: string): Rename | undefined {
  const parts = diffArrays(piecesOf(was), piecesOf(now), { maxEditLength: MAX_EDITS }) ?? [];
  const found: { from: string; to: string }[] = [];
  let open: { from: string; to: string } | undefined;
  for (const { value, added, removed } of parts) {
    const text = value.join("");
    if (!added && !removed && text !== " ") open = undefined;
    else if (open || added || removed) {
      if (!open) found.push((open = { from: "", to: "" }));
      if (!added) open.from += text;
      if (!removed) open.to += text;
    }
  }
  const [first, ...rest] = found.map(({ from, to }) => ({ from: from.trim(), to: to.trim() }));
  const isName = (text: string): boolean => text !== "" && text.split(" ").length <= MAX_WORDS;
  if (!first || !isName(first.from) || !isName(first.to)) return undefined;
  return rest.every(({ from, to }) => from === first.from && to === first.to) ? first : undefined;
}

/** A replacement that has a signal is never folded away, however often it was made. */
function renameIn({ fate, signals, before, after }: SentenceChange): Rename | undefined {
  const [now, ...more] = after;
  if (fate !== "reworded" || signals.length > 0 || !before || !now || more.length > 0)
    return undefined;
  return before.text === now.text
    ? soleReplacement(before.leadIn ?? "", now.leadIn ?? "")
    : soleReplacement(before.text, now.text);
}

/** Sets `rename` on the changes that consist of one. */
export function withRenames(changes: readonly SentenceChange[]): SentenceChange[] {
  const renames = changes.map(renameIn);
  const keyOf = ({ from, to }: Rename): string => `${from}\0${to}`;
  const counts = new Map<string, number>();
  for (const rename of renames)
    if (rename) counts.set(keyOf(rename), (counts.get(keyOf(rename)) ?? 0) + 1);
  return changes.map((change, index) => {
    const rename = renames[index];
    const repeats = rename && (counts.get(keyOf(rename)) ?? 0) >= MIN_SENTENCES;
    return repeats ? { ...change, rename } : change;
  });
}
