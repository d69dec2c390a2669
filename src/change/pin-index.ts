/** Finds the few pins that an old one may have become, so that it need not be compared with them all. */
import type { Pin } from "../pins/kinds/index.js";
import { phrasesOf } from "../pins/needle.js";
import { enclosingSection } from "../pins/scope.js";
import { plain } from "../pins/strictness.js";
import { differsOnlyInTrivia } from "../prose/compare.js";
import { tokensOf } from "../prose/tokens.js";
import { lazy } from "../text/lazy.js";

export function quotedBy(pin: Pin): readonly string[] {
  if (pin.kind === "phrase" && pin.sentence !== undefined) return [pin.sentence];
  return pin.kind === "phrase" || pin.kind === "ban" ? phrasesOf(pin) : [];
}

const keyWithout = (pin: Pin, keys: readonly string[]): string =>
  JSON.stringify(pin, (key, value: unknown) => (keys.includes(key) ? undefined : value));

const NOTES = ["origin", "member", "id", "why"];
const entryKey = (pin: Pin): string => keyWithout(pin, NOTES);
const wordingKey = (pin: Pin): string =>
  keyWithout(pin, [...NOTES, "file", ...(enclosingSection(pin) ? ["section"] : [])]);

function indexBy(pins: readonly Pin[], keysOf: (pin: Pin) => string[]): (key: string) => Pin[] {
  const index = lazy(() => byKey(pins, keysOf));
  return (key) => index().get(key) ?? [];
}

function byKey(pins: readonly Pin[], keysOf: (pin: Pin) => string[]): Map<string, Pin[]> {
  const index = new Map<string, Pin[]>();
  for (const pin of pins) {
    for (const key of new Set(keysOf(pin))) {
      const known = index.get(key);
      if (known) known.push(pin);
      else index.set(key, [pin]);
    }
  }
  return index;
}

const shortest = (lists: readonly Pin[][]): Pin[] =>
  lists.reduce((best, list) => (list.length < best.length ? list : best), lists[0] ?? []);

/** The words that any stricter phrase must have. The first and last may be parts of longer words. */
const innerWords = (phrase: string): string[] =>
  tokensOf(plain(phrase))
    .slice(1, -1)
    .filter((word) => !differsOnlyInTrivia(`x ${word} x`, "x x"));

export interface PinIndex {
  /** The same entry, its notes aside. */
  equalTo(pin: Pin): Pin[];
  /** The same entry, in any file or section. */
  wordedAs(pin: Pin): Pin[];
  /** Among these are all that ask for as much. */
  mayKeep(pin: Pin): Pin[];
  /** Those with its `id`. */
  namedAs(pin: Pin): Pin[];
  /** Those at its place in the list. */
  placedAs(pin: Pin): Pin[];
  /** Those that share its rarest word. */
  near(pin: Pin): Pin[];
}

export function indexPins(pins: readonly Pin[]): PinIndex {
  const lookUp = (keyOf: (pin: Pin) => string): ((pin: Pin) => Pin[]) => {
    const find = indexBy(pins, (pin) => [keyOf(pin)]);
    return (pin) => find(keyOf(pin));
  };
  const ofKind = lookUp((pin) => pin.kind);
  const withId = lookUp((pin) => `${pin.kind} ${pin.id}`);
  const withWord = indexBy(pins, (pin) =>
    quotedBy(pin).flatMap((phrase) => tokensOf(`${phrase} ${plain(phrase)}`)),
  );
  const sameKind = (pin: Pin, lists: Pin[][]): Pin[] =>
    lists.flat().filter(({ kind }) => kind === pin.kind);
  return {
    equalTo: lookUp(entryKey),
    wordedAs: lookUp(wordingKey),
    placedAs: lookUp((pin) => `${pin.kind} ${pin.origin.path}`),
    namedAs: (pin) => (pin.id === undefined ? [] : withId(pin)),
    mayKeep(pin) {
      const needed = pin.kind === "phrase" ? quotedBy(pin).map(innerWords) : [];
      if (needed.length === 0 || needed.some((words) => words.length === 0)) return ofKind(pin);
      return sameKind(
        pin,
        needed.map((words) => shortest(words.map(withWord))),
      );
    },
    near(pin) {
      const rarest = (phrase: string): Pin[] =>
        shortest(
          tokensOf(phrase)
            .map(withWord)
            .filter((list) => list.length > 0),
        );
      return sameKind(pin, quotedBy(pin).map(rarest));
    },
  };
}
