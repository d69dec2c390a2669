/** Pairs reworded passages by their words and their places, with splits and merges. */
import { isUnderOtherHeading } from "../passages/passage.js";
import { union, without, type Words } from "../prose/words.js";
import { isUnpaired, link, linkBestFirst, type Entry, type Sides } from "./entry.js";
import { WordIndex } from "./word-index.js";

/** The least likeness of a pair, in each round. The pairs of one round give the next its places. */
const ROUNDS = [0.7, 0.5, 0.36];
/** What it adds to likeness to stand where the old passage stood, and to stand close to that. */
const IN_PLACE = 0.2;
const NEARBY = 0.1;
/** How many passages away is still close. */
const REACH = 3;
/** The share of a passage that another must hold to have absorbed it. */
const MERGED = 0.4;
/** Half of that will do with this many words in common: a long sentence may survive as one clause. */
const A_CLAUSE = 6;
/** The share that it must hold of the words that its other sources lack. */
const BROUGHT = 0.2;
/** The share of a new passage that must come from the old one, for it to be a part of that. */
const SPLIT_OFF = 0.2;
/** How much of likeness is what a passage kept, and not what its successor inherited. */
const KEPT = 0.65;
/** The likeness of a sentence that only gained a clause: nearby, it beats the same words put another way in place. */
const EXTENDED = 1.15;
const MAX_PARTS = 6;

/** Where a passage would stand if it had kept its place after, or before, its paired neighbours. */
function expectedPlaces({ before, after }: Sides): Map<Entry, Entry[]> {
  const places = new Map<Entry, Entry[]>();
  for (const isForward of [true, false]) {
    let anchor: { old: Entry; now: Entry } | undefined;
    for (const old of isForward ? before : before.toReversed()) {
      const now = old.links.at(isForward ? -1 : 0);
      if (now) anchor = { old, now };
      else if (anchor?.old.file === old.file) {
        const distance = old.index - anchor.old.index;
        const place = after[anchor.now.index + distance];
        if (place?.file === anchor.now.file && Math.abs(distance) <= 2 * REACH)
          places.set(old, [...(places.get(old) ?? []), place]);
      }
    }
  }
  return places;
}

function closeness(old: Entry, now: Entry, places: readonly Entry[]): number {
  if (places.includes(now)) return IN_PLACE;
  const isNearby = places.some(({ index }) => Math.abs(index - now.index) <= REACH);
  return isNearby || (old.file === now.file && old.section === now.section) ? NEARBY : 0;
}

const countShared = (a: Words, b: Words): number => [...a].filter((word) => b.has(word)).length;

/** One word in common is chance, unless it is most of what the two say. */
const isRelated = ({ words: old }: Entry, { words: now }: Entry): boolean =>
  countShared(old, now) > 1 || old.size + now.size <= 4;

/** "Never push." and "Never push, except for hotfixes." */
const isExtended = (old: Entry, now: Entry): boolean =>
  old.file === now.file &&
  old.section === now.section &&
  now.passage.key.startsWith(`${old.passage.key.replace(/\.$/, "")}, `);

/** Those of `words` that nothing linked to `entry` has. */
const beyondLinks = (words: Words, { links }: Entry): Words =>
  without(words, union(...links.map((each) => each.words)));

class Aligner {
  readonly #index: WordIndex<Entry>;
  /** The passages that the change wrote. */
  readonly #written: ReadonlySet<Entry>;
  /** From each old passage with no exact copy, to the written ones that are most like it. */
  readonly #nearest: ReadonlyMap<Entry, readonly Entry[]>;

  constructor(private readonly sides: Sides) {
    const written = sides.after.filter(isUnpaired);
    this.#written = new Set(written);
    this.#index = new WordIndex(written, [...sides.before, ...written]);
    this.#nearest = new Map(
      sides.before.filter(isUnpaired).map((old) => [old, this.#index.nearest(old.words)]),
    );
  }

  #around(places: readonly Entry[]): Entry[] {
    return places.flatMap(({ index, file }) =>
      this.sides.after
        .slice(Math.max(0, index - REACH), index + REACH + 1)
        .filter((now) => now.file === file && this.#written.has(now)),
    );
  }

  #candidates(old: Entry, places: readonly Entry[]): Entry[] {
    const all = new Set([...(this.#nearest.get(old) ?? []), ...this.#around(places)]);
    return [...all].filter((now) => isRelated(old, now));
  }

  #likeness(was: Entry, is: Entry): number {
    if (isExtended(was, is)) return EXTENDED;
    const [old, now] = [was.words, is.words];
    return KEPT * this.#index.share(old, now) + (1 - KEPT) * this.#index.share(now, old);
  }

  pairOneToOne(least: number): void {
    const expected = expectedPlaces(this.sides);
    const candidates = this.sides.before.filter(isUnpaired).flatMap((old) => {
      const places = expected.get(old) ?? [];
      return this.#candidates(old, places)
        .filter(isUnpaired)
        .map((now) => ({ old, now, score: this.#likeness(old, now) + closeness(old, now, places) }))
        .filter(({ score }) => score >= least);
    });
    linkBestFirst(candidates);
  }

  findMerges(): void {
    const expected = expectedPlaces(this.sides);
    for (const old of this.sides.before.filter(isUnpaired)) {
      const places = expected.get(old) ?? [];
      const least = (now: Entry): number =>
        countShared(old.words, now.words) >= A_CLAUSE ? MERGED / 2 : MERGED;
      const [best] = this.#candidates(old, places)
        .filter((now) => now.links.length < MAX_PARTS)
        .map((now) => ({
          now,
          score: this.#index.share(old.words, now.words) + closeness(old, now, places),
        }))
        .filter(({ now, score }) => score >= least(now) && this.#isBroughtBy(old, now))
        .sort((a, b) => b.score - a.score);
      if (best) link(old, best.now);
    }
  }

  /** A passage is merged only where it brought words of its own, or any sibling would absorb it. */
  #isBroughtBy(old: Entry, now: Entry): boolean {
    const own = beyondLinks(old.words, now);
    if (own.size > 0) return this.#index.share(own, now.words) >= BROUGHT;
    // A copy under another heading was reworded for that heading, and this one was deleted.
    return now.links.some(({ passage }) => !isUnderOtherHeading(passage, old.passage));
  }

  /** The new passage that holds the most of what its successors lack. */
  #nextPart(old: Entry): Entry | undefined {
    const parts = old.links;
    const missing = beyondLinks(old.words, old);
    if (parts.length === 0 || parts.length >= MAX_PARTS || missing.size === 0) return undefined;
    const nearby = this.#around(parts);
    const [best] = [...new Set([...nearby, ...(this.#nearest.get(old) ?? [])])]
      .filter((now) => !parts.includes(now))
      .map((now) => {
        const spare = beyondLinks(now.words, now);
        const found = countShared(missing, spare);
        return { now, found, share: this.#index.share(spare, missing) };
      })
      .filter(({ now, found, share }) =>
        nearby.includes(now)
          ? share >= 0.75 ||
            (found >= 2 && share >= SPLIT_OFF) ||
            (found >= 3 && found >= missing.size / 2)
          : found >= 3 && share >= 0.6,
      )
      .sort((a, b) => b.found - a.found);
    return best?.now;
  }

  findSplits(): void {
    for (const old of this.#nearest.keys())
      for (let part; (part = this.#nextPart(old));) link(old, part);
  }
}

/** @param mayRegroup Whether to look for splits and merges too. */
export function pairSimilar(sides: Sides, { mayRegroup }: { mayRegroup: boolean }): void {
  if (!sides.before.some(isUnpaired) || !sides.after.some(isUnpaired)) return;
  const aligner = new Aligner(sides);
  for (const least of ROUNDS) aligner.pairOneToOne(least);
  if (!mayRegroup) return;
  aligner.findMerges();
  aligner.findSplits();
}

/** The share of its words that a passage must keep when it changes form. */
const RECAST = 0.8;
/** Fewer words than this turn up in a long text by chance. */
const FEWEST_WORDS = 3;

/** Pairs what is left with a changed passage of another form, such as a sentence that is now a heading. */
export function pairAcrossForms(before: readonly Entry[], after: readonly Entry[]): void {
  const left = before.filter(isUnpaired);
  if (left.length === 0) return;
  const written = after.filter(({ passage, links }) => links[0]?.passage.key !== passage.key);
  const index = new WordIndex(written);
  const holds = (words: Words, among: Words): boolean => index.share(words, among) >= RECAST;
  for (const old of left) {
    const { form, words } = old.passage;
    const found = index.nearest(words).find((now) => {
      if (now.passage.form === form || !holds(words, now.words)) return false;
      const heldBefore = now.links.some(
        (source) => source.passage.form === now.passage.form && holds(words, source.words),
      );
      return !heldBefore && (words.size >= FEWEST_WORDS || holds(now.passage.words, words));
    });
    if (found) link(old, found);
  }
}
