/** The text that a pin quotes, and the text that it holds on either side of a change. */
import { Document } from "../document/document.js";
import type { Passage } from "../passages/passage.js";
import { passagesIn } from "../passages/passages.js";
import { evaluate } from "../pins/evaluate.js";
import type { Pin } from "../pins/kinds/index.js";
import { phrasesOf } from "../pins/needle.js";
import type { Subject } from "../project/subject.js";
import type { Location } from "../text/source.js";

export interface Sides {
  readonly before: Subject;
  readonly after: Subject;
}

export type Match = Location & { readonly source: Document };

export function quotedBy(pin: Pin): readonly string[] {
  if (pin.kind === "phrase" && pin.sentence !== undefined) return [pin.sentence];
  return pin.kind === "phrase" || pin.kind === "ban" ? phrasesOf(pin) : [];
}

/** Every place that meets the pin, however many it asks for and however late in the file. */
export function matchesOf(pin: Pin, subject: Subject): Match[] {
  const anywhere = { ...pin, within_bytes: undefined, before_cut: undefined };
  const count = { min: 1, max: Infinity };
  const relaxed = (pin.kind === "phrase" ? { ...anywhere, count } : anywhere) as Pin;
  return evaluate(relaxed, subject).matches.filter(
    (at): at is Match => at.source instanceof Document,
  );
}

const passagesByPin = (): Map<Pin, Passage[]> => new Map();

/** Kept, since pairing asks about each changed pin many times. */
export function heldBy(pin: Pin, subject: Subject): Passage[] {
  const known = subject.once(passagesByPin);
  const held = known.get(pin) ?? matchesOf(pin, subject).flatMap((at) => passagesIn(at.source, at));
  known.set(pin, held);
  return held;
}
