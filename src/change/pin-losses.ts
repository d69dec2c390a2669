/** Pairs the old pins with the new, and reports those that nothing keeps. */
import { contentOf } from "../engine/fingerprint.js";
import type { Report } from "../engine/rule.js";
import { describePin } from "../pins/describe.js";
import { memberOf } from "../pins/groups.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { listOf } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { keeps, loosenings, ownLoosenings, type Setting } from "./loosening.js";
import { indexPins, quotedBy, type PinIndex } from "./pin-index.js";
import { weakened } from "./weakening.js";

const sharesText = (was: Pin, now: Pin): boolean =>
  quotedBy(was).some((a) => quotedBy(now).some((b) => a.includes(b) || b.includes(a)));

/** The old pins that are not kept in full, and the new ones that keep some pin. */
function pairUp(
  before: readonly Pin[],
  index: PinIndex,
  setting: Setting,
): { lost: Set<Pin>; taken: Set<Pin> } {
  const moving = { ...setting, allowsMoves: true };
  const taken = new Set<Pin>();
  const stayed = (was: Pin, among: Pin[]): Pin[] => among.filter((now) => keeps(was, now, setting));
  // An entry that was there already, or has taken one pin's place, cannot also be where another moved to.
  function moved(was: Pin, among: Pin[]): Pin[] {
    const found = among.find((now) => !taken.has(now) && keeps(was, now, moving));
    return found ? [found] : [];
  }
  // The surest and cheapest come first, and each sees only what the others left.
  const searches: ((was: Pin) => Pin[])[] = [
    (was) => index.equalTo(was),
    (was) => stayed(was, index.wordedAs(was)),
    (was) => moved(was, index.wordedAs(was)),
    (was) => stayed(was, index.mayKeep(was)),
    (was) => moved(was, index.mayKeep(was)),
  ];
  let open = before.flatMap((pin) =>
    (kindOf(pin).split?.(pin) ?? [pin]).map((part) => ({ pin, part })),
  );
  for (const search of searches) {
    open = open.filter(({ pin, part }) => {
      const keepers = search(part);
      // What keeps only one part of a pin may still be that pin's successor.
      if (quotedBy(part).length === quotedBy(pin).length)
        for (const keeper of keepers) taken.add(keeper);
      return keepers.length === 0;
    });
  }
  return { lost: new Set(open.map(({ pin }) => pin)), taken };
}

/** The report on each old pin that is not kept. */
export function lossesByPin(
  before: readonly Pin[],
  after: readonly Pin[],
  fallback: Location,
  setting: Setting,
): Map<Pin, Report> {
  const index = indexPins(after);
  const { lost, taken } = pairUp(before, index, setting);
  const isFree = (now: Pin): boolean => !taken.has(now);
  const successorOf = (was: Pin): Pin | undefined =>
    // The phrases of an `all_of` share its id, and one does not succeed another.
    index.namedAs(was).find((now) => isFree(now) || !(memberOf(was) ?? memberOf(now))) ??
    index
      .mayKeep(was)
      .find((now) => isFree(now) && ownLoosenings(was, now, setting).length === 0) ??
    index.near(was).find((now) => isFree(now) && sharesText(was, now)) ??
    index.placedAs(was).find(isFree);
  const losses = new Map<Pin, Report>();
  for (const was of lost) {
    const successor = successorOf(was);
    const ways = (allowsMoves: boolean): string[] =>
      successor ? loosenings(was, successor, { ...setting, allowsMoves }) : [];
    const reasons = [ways(true), ways(false)].find(({ length }) => length > 0);
    const report =
      successor && reasons
        ? weakened(
            successor.origin.at,
            `The pin on ${describePin(was)} was loosened: it ${listOf(reasons)}.`,
            `${contentOf(was)} → ${contentOf(successor)}`,
          )
        : weakened(fallback, `The pin on ${describePin(was)} was removed.`, contentOf(was));
    losses.set(was, { ...report, id: was.id, why: was.why });
  }
  return losses;
}

export const pinLosses = (...args: Parameters<typeof lossesByPin>): Iterable<Report> =>
  lossesByPin(...args).values();
