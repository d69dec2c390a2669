/** What became of a required phrase or sentence that is missing. */
import type { PhrasePin } from "../pins/kinds/phrase.js";
import { phrasesOf } from "../pins/needle.js";
import type { Scope } from "../pins/scope.js";
import {
  flawOf,
  hasColumn,
  hasLeadIn,
  isSentence,
  passagesFor,
  quoteColumn,
  quoteLeadIn,
  quoteSentence,
  type Flaw,
} from "../pins/sentence.js";
import { whyInactive } from "../prose/live.js";
import { oneLine } from "../text/messages.js";
import { candidatesFor, isHeldByAnother } from "./candidates.js";
import { narrowingTo, quoteAt, type Near } from "./narrow.js";
import { bodiesOf, isWithin, placesIn, type Place } from "./places.js";
import type { Trail } from "./trail.js";

interface Found {
  readonly place: Place;
  readonly inScope: boolean;
  /** Why a sentence that has the entry's words does not meet it. */
  readonly flaw?: Flaw;
}

export interface Rewording extends Found {
  readonly kind: "reworded";
  readonly was: string;
  readonly now: string;
  /** Set when a sentence's lead-in is not its entry's. */
  readonly leadIn?: { readonly was?: string; readonly now?: string };
  /** Set when a sentence's column is not its entry's. */
  readonly column?: { readonly was?: string; readonly now?: string };
}

export type Fate =
  /** `twin` looks like the pinned text, but the base had it too. */
  | { readonly kind: "gone"; readonly twin?: Place }
  | (Found & { readonly kind: "moved" })
  | Rewording;

/** A pin, and the scopes that lack its words. There are none when the scope itself is gone. */
export interface Missing {
  readonly trail: Trail<PhrasePin>;
  readonly searched: readonly Scope[];
}

/** Whether new values of `lead_in` and `column` would mend it. */
export const isOfContext = ({ kind }: Flaw): boolean => kind === "lead-in" || kind === "column";

const isWhole = (pin: PhrasePin): boolean => isSentence(pin) || pin.whole_sentence === true;

const wordingsOf = (pin: PhrasePin): readonly string[] =>
  isSentence(pin) ? [pin.sentence] : phrasesOf(pin);

export function rewordingAt(
  { trail: { pin }, searched }: Missing,
  was: string,
  place: Place,
): Rewording {
  const found = { kind: "reworded", place, inScope: isWithin(searched, place), was } as const;
  const sentences = passagesFor(pin, place.document, place.span);
  const [first] = sentences;
  if (!isSentence(pin) || !first) return { ...found, now: quoteAt(place) };
  const leadIn = hasLeadIn(pin, place.document, first)
    ? undefined
    : { was: pin.lead_in, now: quoteLeadIn(first) };
  const column = hasColumn(pin, first) ? undefined : { was: pin.column, now: quoteColumn(first) };
  return { ...found, now: sentences.map(quoteSentence).join(" "), leadIn, column };
}

/** The fate of words that still stand, though not where or as the pin asks. */
function fateAmong(missing: Missing, places: readonly Place[]): Fate | undefined {
  const { pin } = missing.trail;
  const found = places.map((place): Found & { hasOwnLeadIn?: boolean } => {
    const inScope = isWithin(missing.searched, place);
    const { document, span } = place;
    const [sentence] = isSentence(pin) ? passagesFor(pin, document, span) : [];
    if (!isSentence(pin) || !sentence) return { place, inScope };
    const hasOwnLeadIn = hasLeadIn(pin, document, sentence);
    return { place, inScope, flaw: flawOf(pin, document, sentence), hasOwnLeadIn };
  });
  // A copy under the right lead-in is more likely to be the pinned one than a copy under another.
  const best =
    found.find(({ flaw }) => !flaw) ??
    found.find(({ inScope, hasOwnLeadIn }) => inScope && hasOwnLeadIn) ??
    found.find(({ inScope }) => inScope) ??
    found[0];
  if (!best) return undefined;
  const { place, inScope, flaw } = best;
  if (!isSentence(pin) || !flaw || flaw.kind === "example" || flaw.kind === "deprecated")
    return { kind: "moved", place, inScope, flaw };
  const rewording = { ...rewordingAt(missing, pin.sentence, place), flaw };
  return isOfContext(flaw) ? { ...rewording, now: pin.sentence } : rewording;
}

function asWholeSentences(pin: PhrasePin, near: Near): Near | undefined {
  const sentences = passagesFor(pin, near.document, near.span);
  const [first, last] = [sentences[0], sentences.at(-1)];
  return first && last && { ...near, span: { start: first.start, end: last.end } };
}

/** Only a section that the entry names may be a retired one. */
function isInForce(pin: PhrasePin, { place, inScope }: Rewording): boolean {
  if (!isSentence(pin) || (inScope && pin.section !== undefined)) return true;
  return !whyInactive(place.document, place.span.start);
}

/** @param nearTo Gives what one of the pin's wordings may have become. */
function nearest(
  missing: Missing,
  nearTo: (was: string) => Near[],
  isTaken: (rewording: Rewording) => boolean,
): Rewording | undefined {
  const { pin } = missing.trail;
  // In code, other white space is another text.
  const form = (text: string): string => (pin.in === "code" ? text.trim() : oneLine(text));
  const choices = wordingsOf(pin)
    .flatMap((was) => nearTo(was).map((near) => ({ was, near })))
    .sort((a, b) => a.near.cost - b.near.cost);
  for (const { was, near } of choices) {
    const place = isWhole(pin) ? asWholeSentences(pin, near) : near;
    const rewording = place && rewordingAt(missing, was, place);
    if (!rewording || form(rewording.now) === form(was)) continue;
    if (isInForce(pin, rewording) && !isTaken(rewording)) return rewording;
  }
  return undefined;
}

/** The code block that the entry's lead-in now introduces has taken the old one's place, however unlike it. */
function replacedCode(missing: Missing): Rewording | undefined {
  const { trail, searched } = missing;
  const { pin, subject } = trail;
  if (!isSentence(pin) || pin.in !== "code" || pin.lead_in === undefined) return undefined;
  const places = placesIn(searched, ({ document, spans }) =>
    spans
      .flatMap((span) => passagesFor(pin, document, span))
      .filter((code) => hasLeadIn(pin, document, code)),
  );
  return nearest(
    missing,
    () => places.map((place) => ({ ...place, cost: 1 })),
    ({ place, was }) => trail.isTwin(place) || isHeldByAnother(place, was, subject),
  );
}

/** The comparison has paired the passages already, so a whole sentence has become its successor, however far from it. */
function rewordedSuccessor(missing: Missing): Rewording | undefined {
  const { trail } = missing;
  const successors = trail.origins.flatMap((origin) => trail.successorsOf(origin));
  const nearTo = (was: string): Near[] => {
    const narrow = narrowingTo(was);
    return successors.flatMap(
      (place) => narrow(place) ?? (isWhole(trail.pin) ? { ...place, cost: 1 } : []),
    );
  };
  return nearest(missing, nearTo, ({ place }) => trail.isTwin(place)) ?? replacedCode(missing);
}

function rewordedByWords(missing: Missing): Rewording | undefined {
  const { subject } = missing.trail;
  const among = (scopes: readonly Scope[]): Rewording | undefined =>
    nearest(
      missing,
      (was) => {
        const narrow = narrowingTo(was);
        return candidatesFor(was, scopes).flatMap((place) => narrow(place) ?? []);
      },
      ({ place, was }) => isHeldByAnother(place, was, subject),
    );
  return replacedCode(missing) ?? among(missing.searched) ?? among(subject.once(bodiesOf));
}

/** The pin's new wording, whether or not its old one still stands somewhere. */
export const rewordingOf = (missing: Missing): Rewording | undefined =>
  missing.trail.origins.length > 0 ? rewordedSuccessor(missing) : rewordedByWords(missing);

export function fateOf(missing: Missing): Fate {
  const { trail } = missing;
  const places = trail.places();
  if (trail.origins.length === 0)
    return fateAmong(missing, places) ?? rewordedByWords(missing) ?? { kind: "gone" };
  const fresh = places.filter((place) => !trail.isTwin(place));
  const fate = fateAmong(missing, fresh) ?? rewordedSuccessor(missing);
  if (fate) return fate;
  const alike = places[0] ?? rewordedByWords(missing)?.place;
  return { kind: "gone", twin: alike && trail.isTwin(alike) ? alike : undefined };
}
