/** Finds the few pins that an old one may have become, so that it need not be compared with them all. */
import type { Passage } from "../passages/passage.js";
import type { Pin } from "../pins/kinds/index.js";
import { enclosingSection } from "../pins/scope.js";
import type { Subject } from "../project/subject.js";
import { lazy } from "../text/lazy.js";
import { comparisonOf } from "../follow/comparison.js";
import { heldBy, type Sides } from "./pin-text.js";
import { NOTES } from "./states.js";

const keyWithout = (pin: Pin, keys: readonly string[]): string =>
  JSON.stringify(pin, (key, value: unknown) => (keys.includes(key) ? undefined : value));

const entryKey = (pin: Pin): string => keyWithout(pin, NOTES);
const wordingKey = (pin: Pin): string =>
  keyWithout(pin, [...NOTES, "file", ...(enclosingSection(pin) ? ["section"] : [])]);

/** The index is made when it is first asked. */
function indexBy<Key>(pins: readonly Pin[], keysOf: (pin: Pin) => Key[]): (key: Key) => Pin[] {
  const index = lazy(() => {
    const byKey = new Map<Key, Pin[]>();
    for (const pin of pins) {
      for (const key of new Set(keysOf(pin))) {
        const known = byKey.get(key);
        if (known) known.push(pin);
        else byKey.set(key, [pin]);
      }
    }
    return byKey;
  });
  return (key) => index().get(key) ?? [];
}

/** Only a required phrase stands for its passages. Any other pin asks something of a whole scope. */
const passagesHeld = (pin: Pin, subject: Subject | undefined): Passage[] =>
  subject && pin.kind === "phrase" ? heldBy(pin, subject) : [];

export interface PinIndex {
  /** The same entry, its notes aside. */
  equalTo(pin: Pin): Pin[];
  /** The same entry, in any file or section. */
  wordedAs(pin: Pin): Pin[];
  /** Those with its `id`. */
  namedAs(pin: Pin): Pin[];
  /** Those at its place in the list. */
  placedAs(pin: Pin): Pin[];
  /** Those that hold what became of its passages. A pin that holds no text can only go by its place. */
  succeeding(pin: Pin): Pin[];
  /** Those that may ask for as much. */
  mayKeep(pin: Pin): Pin[];
}

export function indexPins(pins: readonly Pin[], sides: Sides | undefined): PinIndex {
  const lookUp = (keyOf: (pin: Pin) => string): ((pin: Pin) => Pin[]) => {
    const find = indexBy(pins, (pin) => [keyOf(pin)]);
    return (pin) => find(keyOf(pin));
  };
  const withId = lookUp((pin) => `${pin.kind} ${pin.id}`);
  const placedAs = lookUp((pin) => `${pin.kind} ${pin.origin.path}`);
  const namedAs = (pin: Pin): Pin[] => (pin.id === undefined ? [] : withId(pin));
  // A pin that holds no passage is filed under its kind.
  const holding = indexBy<Passage | Pin["kind"]>(pins, (pin) => {
    const held = passagesHeld(pin, sides?.after);
    return held.length > 0 ? held : [pin.kind];
  });

  function succeeding(pin: Pin): Pin[] {
    const held = passagesHeld(pin, sides?.before);
    if (!sides || held.length === 0) return placedAs(pin);
    const comparison = comparisonOf(sides.before, sides.after);
    const successors = held.flatMap((passage) => comparison.successorsOf(passage));
    const failing = placedAs(pin).filter((now) => passagesHeld(now, sides.after).length === 0);
    return [...successors.flatMap(holding), ...failing];
  }

  function mayKeep(pin: Pin): Pin[] {
    const onItsText = succeeding(pin);
    // Its words may be in a passage that the comparison takes for a new one.
    const onItsWords = passagesHeld(pin, sides?.after).flatMap(holding);
    const others = [...namedAs(pin), ...placedAs(pin), ...holding(pin.kind)];
    return [...new Set([...onItsText, ...onItsWords, ...others])];
  }

  return {
    equalTo: lookUp(entryKey),
    wordedAs: lookUp(wordingKey),
    namedAs,
    placedAs,
    succeeding,
    mayKeep,
  };
}
