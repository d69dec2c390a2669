/** The text that a pin quotes, and the text that it holds on either side of a change. */
import { passagesAt, placesMeeting } from "../follow/places.js";
import type { Passage } from "../passages/passage.js";
import type { Pin } from "../pins/kinds/index.js";
import { phrasesOf } from "../pins/needle.js";
import type { Subject } from "../project/subject.js";

export interface Sides {
  readonly before: Subject;
  readonly after: Subject;
}

export function quotedBy(pin: Pin): readonly string[] {
  if (pin.kind === "phrase" && pin.sentence !== undefined) return [pin.sentence];
  return pin.kind === "phrase" || pin.kind === "ban" ? phrasesOf(pin) : [];
}

const passagesByPin = (): Map<Pin, Passage[]> => new Map();

/** Kept, since pairing asks about each changed pin many times. */
export function heldBy(pin: Pin, subject: Subject): Passage[] {
  const known = subject.once(passagesByPin);
  const held = known.get(pin) ?? placesMeeting(pin, subject).flatMap(passagesAt);
  known.set(pin, held);
  return held;
}
