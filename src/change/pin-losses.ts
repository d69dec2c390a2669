/** Pairs the old pins with the new, and reports those that nothing keeps. */
import { contentOf } from "../engine/fingerprint.js";
import { describePin } from "../pins/describe.js";
import { memberOf } from "../pins/groups.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import type { Subject } from "../project/subject.js";
import { listOf, shorten } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { keeps, loosenings, ownLoosenings, type Setting } from "./loosening.js";
import { lossAt, type Loss } from "./weakening.js";
import { indexPins, type PinIndex } from "./pin-index.js";
import { quotedBy, type Sides } from "./pin-text.js";
import { stateOfPin } from "./states.js";

const sharesText = (was: Pin, now: Pin): boolean =>
  quotedBy(was).some((a) => quotedBy(now).some((b) => a.includes(b) || b.includes(a)));

/** The old pins that are not kept in full, and the new ones that keep some pin. */
function pairUp(
  before: readonly Pin[],
  index: PinIndex,
  setting: Setting,
): { lost: Set<Pin>; taken: Set<Pin> } {
  const taken = new Set<Pin>();
  const stayed = (was: Pin, among: Pin[]): Pin[] => among.filter((now) => keeps(was, now, setting));
  // The surest and cheapest come first, and each sees only what the others left.
  const searches: ((was: Pin) => Pin[])[] = [
    (was) => index.equalTo(was),
    (was) => stayed(was, index.wordedAs(was)),
    (was) => stayed(was, index.mayKeep(was)),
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

/**
 * The loss of each old pin that is not kept.
 * @param fallback Where to report a pin that was removed.
 */
export function pinLosses(
  before: readonly Pin[],
  after: Pick<Subject, "pins" | "level">,
  fallback: Location,
  sides?: Sides,
): Loss[] {
  const setting: Setting = { sides, level: (rule) => after.level(rule) };
  const index = indexPins(after.pins, sides);
  const { lost, taken } = pairUp(before, index, setting);
  const isFree = (now: Pin): boolean => !taken.has(now);

  function successorOf(was: Pin, followsText = true): Pin | undefined {
    // The phrases of an `all_of` share its id, and one does not succeed another.
    const named = index
      .namedAs(was)
      .find((now) => isFree(now) || !(memberOf(was) ?? memberOf(now)));
    if (named) return named;
    const free = [...index.wordedAs(was), ...index.mayKeep(was)].filter(isFree);
    // Several pins may hold one passage.
    const onItsText = followsText ? index.succeeding(was).filter(isFree) : [];
    return (
      free.find((now) => ownLoosenings(was, now, setting).length === 0) ??
      onItsText.find((now) => sharesText(was, now)) ??
      onItsText.find((now) => now.origin.path === was.origin.path) ??
      onItsText[0] ??
      free.find((now) => sharesText(was, now))
    );
  }

  function lossOf(was: Pin): Loss {
    const now = successorOf(was);
    const reasons = now ? loosenings(was, now, setting) : [];
    // Stored approvals pair pins by their words or their place in the list, and not by their text.
    const stored = successorOf(was, false) ?? index.placedAs(was).find(isFree);
    const isChanged = stored && loosenings(was, stored, setting).length > 0;
    const about = isChanged ? `${contentOf(was)} → ${contentOf(stored)}` : contentOf(was);
    if (now && reasons.length > 0) {
      const [old, next] = [was, now].map((pin) => shorten(stateOfPin(pin), 600));
      const message = `A pin was changed: it ${listOf(reasons)}. It was ${old}. It is now ${next}.`;
      return lossAt(now.origin.at, message, { of: was, was, now, about });
    }
    return lossAt(fallback, `The pin on ${describePin(was)} was removed.`, { of: was, was, about });
  }

  return Array.from(lost, (was) => ({ ...lossOf(was), id: was.id, why: was.why }));
}
