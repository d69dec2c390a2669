/** Pairs reworded sentences by their words and their places, with splits and merges. */
import { union, without, type Words } from "../prose/words.js";
import type { Pairing } from "./pairing.js";
import type { Statement } from "./statements.js";
import { WordIndex, wordsIn } from "./word-index.js";

/** The least likeness of a pair, in each round. The pairs of one round give the next its places. */
const CLOSE = 0.7;
const LOOSER = [0.5, 0.36];
/** What it adds to likeness to stand where the old sentence stood, and to stand close to that. */
const IN_PLACE = 0.2;
const NEARBY = 0.1;
/** How many sentences away is still close. */
const REACH = 3;
/** The share of a sentence that another must hold to have absorbed it. */
const MERGED = 0.4;
/** Half of that will do with this many words in common: a long sentence may survive as one clause. */
const A_CLAUSE = 6;
/** The share that it must hold of the words that its other sources lack. */
const BROUGHT = 0.2;
/** The share of a new sentence that must come from the old one, for it to be a part of that. */
const SPLIT_OFF = 0.2;
/** How much of likeness is what a sentence kept, and not what its successor inherited. */
const KEPT = 0.65;
const MAX_PARTS = 6;

/** Where a sentence would stand if it had kept its place after, or before, its paired neighbours. */
function expectedPlaces(pairing: Pairing): Map<Statement, Statement[]> {
  const places = new Map<Statement, Statement[]>();
  for (const step of [1, -1]) {
    let anchor: { old: Statement; now: Statement } | undefined;
    for (const old of step === 1 ? pairing.before : pairing.before.toReversed()) {
      const now = pairing.successorsOf(old).at(step === 1 ? -1 : 0);
      if (now) anchor = { old, now };
      else if (anchor?.old.file === old.file) {
        const distance = old.index - anchor.old.index;
        const place = pairing.after[anchor.now.index + distance];
        if (place?.file === anchor.now.file && Math.abs(distance) <= 2 * REACH)
          places.set(old, [...(places.get(old) ?? []), place]);
      }
    }
  }
  return places;
}

function around(all: readonly Statement[], { index, file }: Statement): Statement[] {
  return all.slice(Math.max(0, index - REACH), index + REACH + 1).filter((s) => s.file === file);
}

function closeness(old: Statement, now: Statement, places: readonly Statement[]): number {
  if (places.includes(now)) return IN_PLACE;
  const isNearby = places.some(({ index }) => Math.abs(index - now.index) <= REACH);
  return isNearby || (old.file === now.file && old.section === now.section) ? NEARBY : 0;
}

const sharedWords = (old: Statement, now: Statement): number =>
  wordsIn(old).size - without(wordsIn(old), wordsIn(now)).size;

/** One word in common is chance, unless it is most of what the two say. */
const isRelated = (old: Statement, now: Statement): boolean =>
  sharedWords(old, now) > 1 || wordsIn(old).size + wordsIn(now).size <= 4;

class Aligner {
  readonly #index: WordIndex;
  /** The sentences that the change wrote. */
  readonly #written: ReadonlySet<Statement>;
  readonly #reworded: readonly Statement[];
  readonly #nearest: Map<Statement, readonly Statement[]>;

  constructor(private readonly pairing: Pairing) {
    const written = pairing.unpairedAfter;
    this.#written = new Set(written);
    this.#reworded = pairing.unpairedBefore;
    this.#index = new WordIndex(written, [...pairing.before, ...written]);
    this.#nearest = new Map(this.#reworded.map((old) => [old, this.#index.nearest(wordsIn(old))]));
  }

  #candidates(old: Statement, places: readonly Statement[]): Statement[] {
    const nearest = this.#nearest.get(old);
    if (!nearest) return [];
    const nearby = places.flatMap((place) => around(this.pairing.after, place));
    const all = new Set([...nearest, ...nearby]);
    return [...all].filter((now) => this.#written.has(now) && isRelated(old, now));
  }

  #likeness(old: Statement, now: Statement): number {
    const kept = this.#index.share(wordsIn(old), wordsIn(now));
    const inherited = this.#index.share(wordsIn(now), wordsIn(old));
    return KEPT * kept + (1 - KEPT) * inherited;
  }

  /** Takes sentences out of the search. */
  setAside(isElsewhere: (old: Statement) => boolean): void {
    for (const old of this.pairing.unpairedBefore) if (isElsewhere(old)) this.#nearest.delete(old);
  }

  pairOneToOne(least: number): void {
    const { pairing } = this;
    const expected = expectedPlaces(pairing);
    const pairs = pairing.unpairedBefore.flatMap((old) => {
      const places = expected.get(old) ?? [];
      return this.#candidates(old, places)
        .filter((now) => pairing.sourcesOf(now).length === 0)
        .map((now) => ({ old, now, score: this.#likeness(old, now) + closeness(old, now, places) }))
        .filter(({ score }) => score >= least);
    });
    for (const { old, now } of pairs.sort((a, b) => b.score - a.score)) {
      if (pairing.successorsOf(old).length === 0 && pairing.sourcesOf(now).length === 0)
        pairing.link(old, now);
    }
  }

  /** The words of a new sentence that none of its sources had. */
  #unexplained(now: Statement): Words {
    return without(wordsIn(now), union(...this.pairing.sourcesOf(now).map(wordsIn)));
  }

  /** A sentence is merged only where it brought words of its own, or any sibling would absorb it. */
  findMerges(): void {
    const expected = expectedPlaces(this.pairing);
    for (const old of this.pairing.unpairedBefore) {
      const [words, places] = [wordsIn(old), expected.get(old) ?? []];
      const [best] = this.#candidates(old, places)
        .filter((now) => this.pairing.sourcesOf(now).length < MAX_PARTS)
        .map((now) => ({
          now,
          score: this.#index.share(words, wordsIn(now)) + closeness(old, now, places),
        }))
        .filter(
          ({ now, score }) => score >= (sharedWords(old, now) >= A_CLAUSE ? MERGED / 2 : MERGED),
        )
        .filter(({ now }) => this.#isBroughtBy(old, now))
        .sort((a, b) => b.score - a.score);
      if (best) this.pairing.link(old, best.now);
    }
  }

  #isBroughtBy(old: Statement, now: Statement): boolean {
    const own = without(wordsIn(old), union(...this.pairing.sourcesOf(now).map(wordsIn)));
    return own.size === 0 || this.#index.share(own, wordsIn(now)) >= BROUGHT;
  }

  /** The new sentence beside its successors that holds the most of what they lack. */
  #nextPart(old: Statement): Statement | undefined {
    const parts = this.pairing.successorsOf(old);
    const missing = without(wordsIn(old), union(...parts.map(wordsIn)));
    if (parts.length === 0 || parts.length >= MAX_PARTS || missing.size === 0) return undefined;
    const nearby = parts.flatMap((part) => around(this.pairing.after, part));
    const [best] = [...new Set([...nearby, ...(this.#nearest.get(old) ?? [])])]
      .filter((now) => this.#written.has(now) && !parts.includes(now))
      .map((now) => {
        const spare = this.#unexplained(now);
        const found = [...missing].filter((word) => spare.has(word)).length;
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
    for (const old of this.#reworded)
      for (let part; (part = this.#nextPart(old));) this.pairing.link(old, part);
  }
}

/** @param isElsewhere Whether a sentence has a copy outside the prose, which beats a loose likeness. */
export function pairSimilar(pairing: Pairing, isElsewhere: (old: Statement) => boolean): void {
  if (pairing.unpairedBefore.length === 0 || pairing.unpairedAfter.length === 0) return;
  const aligner = new Aligner(pairing);
  aligner.pairOneToOne(CLOSE);
  aligner.setAside(isElsewhere);
  for (const least of LOOSER) aligner.pairOneToOne(least);
  aligner.findMerges();
  aligner.findSplits();
}
