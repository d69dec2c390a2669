/** Pairs the sentences whose words did not change. */
import type { Pairing } from "./pairing.js";
import type { Statement } from "./statements.js";

type Trait = "text" | "file" | "section" | "leadInKey" | "isLive";

/** What two copies must have in common, from the surest match down. It decides among repeats. */
const ROUNDS: readonly (readonly Trait[])[] = [
  ["text", "file", "section", "leadInKey", "isLive"],
  ["file", "section", "leadInKey", "isLive"],
  ["file", "leadInKey", "isLive"],
  ["section", "leadInKey", "isLive"],
  ["leadInKey", "isLive"],
  ["file", "section", "isLive"],
  ["file", "isLive"],
  ["isLive"],
  [],
];

/** A cell such as "Yes" under another lead-in, far away, is another sentence. */
const isTooShort = ({ key }: Statement, traits: readonly Trait[]): boolean =>
  key.length < 12 && !traits.includes("leadInKey") && !traits.includes("section");

export function pairExact(pairing: Pairing): void {
  for (const traits of ROUNDS) {
    const identity = (statement: Statement): string =>
      [statement.key, ...traits.map((trait) => statement[trait])].join("\0");
    const waiting = new Map<string, Statement[]>();
    for (const now of pairing.unpairedAfter.reverse()) {
      const id = identity(now);
      const copies = waiting.get(id);
      if (copies) copies.push(now);
      else waiting.set(id, [now]);
    }
    for (const old of pairing.unpairedBefore) {
      const now = isTooShort(old, traits) ? undefined : waiting.get(identity(old))?.pop();
      if (now) pairing.link(old, now);
    }
  }
}
