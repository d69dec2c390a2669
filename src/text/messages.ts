/** Small helpers for the wording of messages. */
import { distance } from "fastest-levenshtein";

/** White space other than a lone plain space, which would be slow to replace with itself. */
const ODD_SPACE = /\s{2,}|[^\S ]/g;

export const oneLine = (text: string): string => text.replace(ODD_SPACE, " ").trim();

export function shorten(text: string, most = 120): string {
  const line = oneLine(text);
  return line.length <= most ? line : `${line.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A text that is one quotation gets no second pair of marks. */
export const quote = (text: string, most?: number): string =>
  `"${shorten(text.replace(/^"([^"]+)"$/, "$1"), most)}"`;

/** Not `toLocaleString`, which costs milliseconds to start. */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

export const plural = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export function listOf(
  items: readonly string[],
  joiner: "and" | "or" = "and",
  most = Infinity,
): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`;
}

/** The choice that `typed` is most likely a slip for. */
export function nearest(typed: string, choices: Iterable<string>): string | undefined {
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[-_\s]/g, "")
      .slice(0, 200);
  const word = plain(typed);
  let best: { choice: string; edits: number } | undefined;
  for (const choice of choices) {
    const other = plain(choice);
    const swapped =
      word.length === other.length && [...word].sort().join() === [...other].sort().join();
    const edits = distance(word, other) - (swapped ? 1 : 0);
    if (
      edits <= Math.max(1, Math.floor(Math.max(word.length, other.length) / 3)) &&
      edits < (best?.edits ?? Infinity)
    )
      best = { choice, edits };
  }
  return best?.choice;
}

/** A sentence that starts with a space, or nothing. */
export function didYouMean(typed: string, choices: Iterable<string>): string {
  const choice = nearest(typed, choices);
  return choice === undefined ? "" : ` Did you mean \`${choice}\`?`;
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
