/** With no base, a pin's own words stand in for its old passage. These are the places that they may have become. */
import { WordIndex } from "../compare/word-index.js";
import type { Document } from "../document/document.js";
import { passagesOf, type Passage } from "../passages/passages.js";
import type { Scope } from "../pins/scope.js";
import type { Subject } from "../project/subject.js";
import { tokensOf } from "../prose/tokens.js";
import { wordsOf } from "../prose/words.js";
import { intersect, overlaps, type Span } from "../text/span.js";
import { quoteAt } from "./narrow.js";
import { passagesAt, placesMeeting, type Place } from "./places.js";

const indexOf = (document: Document): WordIndex<Passage> => new WordIndex(passagesOf(document));

/** The passage, and then with enough of its neighbours for words that run over its ends. */
function reachesOf({ start, end, block }: Passage, length: number): Span[] {
  const wide = {
    start: Math.max(block.start, start - length),
    end: Math.min(block.end, end + length),
  };
  return wide.start < start || wide.end > end ? [{ start, end }, wide] : [{ start, end }];
}

export function candidatesFor(phrase: string, scopes: readonly Scope[]): Place[] {
  const words = wordsOf(phrase);
  return scopes.flatMap(({ file, document, spans }) =>
    document
      .once(indexOf)
      .nearest(words)
      .flatMap((passage) => reachesOf(passage, phrase.length))
      .flatMap((reach) => intersect(spans, [reach]))
      .map((span) => ({ file, document, span })),
  );
}

/** Patterns are left out, because one may well match both the old wording and the new. */
function heldByPassage(subject: Subject): Map<Passage, Place[]> {
  const held = new Map<Passage, Place[]>();
  for (const { pin, failures } of subject.results) {
    if (pin.kind !== "phrase" || pin.pattern !== undefined || failures[0]?.searched) continue;
    for (const place of placesMeeting(pin, subject))
      for (const passage of passagesAt(place))
        held.set(passage, [...(held.get(passage) ?? []), place]);
  }
  return held;
}

/** Padded, so that `includes` compares whole words. */
const spaced = (text: string): string => ` ${tokensOf(text).join(" ")} `;

/** Whether the place is simply what another pin asks for, and so no new wording of `phrase`. */
export function isHeldByAnother(place: Place, phrase: string, subject: Subject): boolean {
  const held = subject.once(heldByPassage);
  return passagesAt(place)
    .flatMap((passage) => held.get(passage) ?? [])
    .filter(({ span }) => overlaps(span, place.span))
    .map((other) => spaced(quoteAt(other)))
    .some(
      // A pin on a part of the old words shared their place all along.
      (words) => words.includes(spaced(quoteAt(place))) && !spaced(phrase).includes(words),
    );
}
