/** An `all_of` entry is one pin for each of its phrases. These lead back from the pins to the entry. */
import type { Origin } from "../config/shape.js";
import type { Pin } from "./kinds/index.js";
import type { PhrasePin } from "./kinds/phrase.js";

export const memberOf = (pin: Pin): PhrasePin["member"] =>
  pin.kind === "phrase" ? pin.member : undefined;

/** The same object for all the pins of one entry. */
export const entryOf = (pin: Pin): Origin => memberOf(pin)?.entry ?? pin.origin;

/** For what is to be said once of an entry: its first pin, placed at the entry. */
export const onePerEntry = (pins: readonly Pin[]): Pin[] =>
  pins.flatMap((pin) => {
    const member = memberOf(pin);
    if (!member) return [pin];
    return member.index === 0 ? [{ ...pin, origin: member.entry }] : [];
  });
