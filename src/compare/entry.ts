/** A passage while it is being paired: where it stands, and what it has been linked to. */
import type { Passage } from "../passages/passages.js";
import { whyInactive } from "../prose/live.js";
import { tokensOf } from "../prose/tokens.js";
import type { Words } from "../prose/words.js";

export class Entry {
  /** An old passage's successors, or a new one's sources. */
  readonly links: Entry[] = [];
  /** False in an example or a deprecated section. */
  readonly isLive: boolean;
  /** The title of the section that it stands under. */
  readonly section: string;
  #words?: Words;

  /** @param index Its place among the passages of its form, on its side. */
  constructor(
    readonly passage: Passage,
    readonly file: string,
    readonly index: number,
  ) {
    this.isLive = whyInactive(passage.document, passage.start) === undefined;
    const { form, section } = passage;
    this.section = (form === "heading" ? section?.parent : section)?.title ?? "";
  }

  /**
   * Code blocks share much of their vocabulary, so each whole line counts as a word too.
   * "Always do these:" has only common words, so it is known by those.
   */
  get words(): Words {
    const { form, text, words } = this.passage;
    if (form !== "code") return words.size > 0 ? words : (this.#words ??= new Set(tokensOf(text)));
    return (this.#words ??= new Set([...words, ...(text.match(/\S.*/g) ?? [])]));
  }
}

/** The passages of one form. */
export interface Sides {
  readonly before: readonly Entry[];
  readonly after: readonly Entry[];
}

export const isUnpaired = ({ links }: Entry): boolean => links.length === 0;

export function link(old: Entry, now: Entry): void {
  old.links.push(now);
  old.links.sort((a, b) => a.index - b.index);
  now.links.push(old);
}

export interface Candidate {
  readonly old: Entry;
  readonly now: Entry;
  readonly score: number;
}

/** Each passage gets one partner at most. */
export function linkBestFirst(candidates: readonly Candidate[]): void {
  for (const { old, now } of candidates.toSorted((a, b) => b.score - a.score))
    if (isUnpaired(old) && isUnpaired(now)) link(old, now);
}

/** Pairs, in their order, the unpaired passages that have the same identity. One with none is left. */
export function linkEqual(
  { before, after }: Sides,
  identityOf: (entry: Entry, side: readonly Entry[]) => string | undefined,
): void {
  const waiting = new Map<string | undefined, Entry[]>();
  for (const now of after.filter(isUnpaired).reverse()) {
    const identity = identityOf(now, after);
    const copies = waiting.get(identity);
    if (copies) copies.push(now);
    else if (identity !== undefined) waiting.set(identity, [now]);
  }
  for (const old of before.filter(isUnpaired)) {
    const now = waiting.get(identityOf(old, before))?.pop();
    if (now) link(old, now);
  }
}
