/** Pairs the passages whose words did not change. */
import { leadInKeyOf } from "../passages/lead-ins.js";
import type { Passage } from "../passages/passages.js";
import { linkEqual, type Entry, type Sides } from "./entry.js";

type Trait = (entry: Entry, side: readonly Entry[]) => unknown;

const text: Trait = ({ passage }) => passage.text;
const file: Trait = (entry) => entry.file;
const section: Trait = (entry) => entry.section;
const leadIn: Trait = ({ passage }) => leadInKeyOf(passage);
const live: Trait = ({ isLive }) => isLive;
const previous: Trait = ({ index }, side) => side[index - 1]?.passage.key;
const next: Trait = ({ index }, side) => side[index + 1]?.passage.key;

/** What two copies must have in common, from the surest match down. It decides among repeats. */
type Rounds = readonly (readonly Trait[])[];

export const IN_PLACE: Rounds = [
  [file, section, leadIn, live, text, previous],
  [file, section, leadIn, live, text],
  [file, section, leadIn, live],
];

export const ELSEWHERE: Rounds = [
  // Under a renamed heading, only its neighbours tell a passage from its twin.
  [file, leadIn, live, previous, next],
  [file, leadIn, live, previous],
  [file, leadIn, live, next],
  [file, leadIn, live],
  [section, leadIn, live, next],
  [section, leadIn, live, previous],
  [section, leadIn, live],
  [leadIn, live],
  [file, section, live],
  [file, live],
  [live],
  [],
];

/** A cell such as "Yes" under another lead-in, far away, is another passage. */
const isTooShort = ({ text }: Passage, traits: readonly Trait[]): boolean =>
  text.length < 12 && !traits.includes(leadIn) && !traits.includes(section);

export function pairExact(sides: Sides, rounds: Rounds = [...IN_PLACE, ...ELSEWHERE]): void {
  for (const traits of rounds)
    linkEqual(sides, (entry, side) =>
      isTooShort(entry.passage, traits)
        ? undefined
        : [entry.passage.key, ...traits.map((trait) => trait(entry, side))].join("\0"),
    );
}
