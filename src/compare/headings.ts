/** Pairs a renamed heading by where the passages under it went. */
import type { Section } from "../document/sections.js";
import { contains } from "../text/span.js";
import { isUnpaired, linkBestFirst, type Entry, type Sides } from "./entry.js";
import { MOST, Tally, weightOf } from "./tally.js";

/** These tell a section from its only subsection, which has the same text under it. */
const SAME_TITLE = 0.2;
const SAME_DEPTH = 0.1;

/** The unpaired headings of one side. */
class Outline {
  readonly #headings = new Map<Section, Entry>();
  /** How much text is under each. */
  readonly sizes = new Tally<Entry>();

  constructor(headings: readonly Entry[], body: readonly Entry[]) {
    for (const entry of headings.filter(isUnpaired)) {
      const { section } = entry.passage;
      if (section && contains(section.heading, entry.passage)) this.#headings.set(section, entry);
    }
    for (const entry of body)
      for (const heading of this.above(entry)) this.sizes.add(heading, weightOf(entry.passage));
  }

  above({ passage }: Entry): Entry[] {
    const headings: Entry[] = [];
    for (let section = passage.section; section; section = section.parent) {
      const heading = this.#headings.get(section);
      if (heading) headings.push(heading);
    }
    return headings;
  }
}

/** @param body The sentences and code blocks, which are paired already. */
export function pairByContent(headings: Sides, body: Sides): void {
  if (!headings.before.some(isUnpaired) || !headings.after.some(isUnpaired)) return;
  const [was, is] = [
    new Outline(headings.before, body.before),
    new Outline(headings.after, body.after),
  ];
  const votes = new Map<Entry, Tally<Entry>>();
  for (const entry of body.before) {
    const targets = new Set(entry.links.flatMap((now) => is.above(now)));
    for (const old of was.above(entry)) {
      const tally = votes.get(old) ?? new Tally();
      votes.set(old, tally);
      for (const now of targets) tally.add(now, weightOf(entry.passage));
    }
  }
  const candidates = [...votes].flatMap(([old, tally]) =>
    [...tally].flatMap(([now, weight]) => {
      const shared = (2 * weight) / (was.sizes.of(old) + is.sizes.of(now));
      const title = old.passage.key === now.passage.key ? SAME_TITLE : 0;
      const depth = old.passage.block.depth === now.passage.block.depth ? SAME_DEPTH : 0;
      return shared < MOST ? [] : { old, now, score: shared + title + depth };
    }),
  );
  linkBestFirst(candidates);
}
