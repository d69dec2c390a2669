/** A pin that looks as strict as before, but has come to hold something else. */
import { placesMeeting, type Place } from "../follow/places.js";
import type { Passage } from "../passages/passage.js";
import type { Pin } from "../pins/kinds/index.js";
import { withoutMarkup } from "../pins/sentence.js";
import { isSubset, plain, type Reasons } from "../pins/strictness.js";
import type { Subject } from "../project/subject.js";
import { differsInCode, excerptOf } from "../prose/code.js";
import { type Masked } from "../prose/masked.js";
import { compareWording } from "../prose/compare.js";
import { overlaps } from "../text/span.js";
import { comparisonOf } from "../follow/comparison.js";
import { heldBy, quotedBy, type Sides } from "./pin-text.js";

function meetsAny(places: readonly Place[], pin: Pin, subject: Subject): boolean {
  if (places.length === 0) return false;
  return placesMeeting(pin, subject).some((a) =>
    places.some((b) => a.file === b.file && overlaps(a.span, b.span)),
  );
}

/** Whether all that it holds now stood in the base already, and is not what the old pin held. */
export function isRepointed(was: Pin, now: Pin, sides: Sides | undefined): boolean {
  if (!sides) return false;
  const { before, after } = sides;
  const [old, already] = [new Set(heldBy(was, before)), new Set(heldBy(now, before))];
  const wasThere = (passage: Passage): boolean =>
    comparisonOf(before, after)
      .sourcesOf(passage)
      .some((source) => !old.has(source) && (source.key === passage.key || already.has(source)));
  const held = heldBy(now, after);
  return held.length > 0 && held.every(wasThere);
}

/** An entry need not mark its code, and one that quotes a code block cannot. The text that it holds tells. */
export function followsOtherCode(was: Pin, now: Pin, sides: Sides | undefined): boolean {
  if (!sides || was.kind !== "phrase" || isSubset(quotedBy(now), quotedBy(was))) return false;
  const { before, after } = sides;
  const places = placesMeeting(now, after);
  if (meetsAny(places, was, after)) return false;
  const excerpts = (matches: readonly Place[]): Masked[] =>
    matches.map(({ document, span }) => excerptOf(document, span));
  const [olds, news] = [excerpts(placesMeeting(was, before)), excerpts(places)];
  if (olds.length === 0 || news.length === 0) return false;
  const leeway = { ignoreCase: was.ignore_case };
  return olds.every((old) => news.every((text) => differsInCode(old, text, leeway)));
}

/** "Do not tag it" holds all of "tag it", and says the opposite. */
export function gainedWords(was: Pin, now: Pin, sides: Sides | undefined): Reasons {
  if (was.kind !== "phrase" || now.kind !== "phrase") return [];
  const read = (pin: Pin): string[] => quotedBy(pin).map((text) => plain(withoutMarkup(text)));
  const olds = read(was);
  const signals = read(now).flatMap((text) => {
    if (olds.includes(text) && was.lead_in === now.lead_in) return [];
    const old = olds.find((each) => text.toLowerCase().includes(each.toLowerCase())) ?? olds[0];
    if (old === undefined) return [];
    return compareWording({ text: old, leadIn: was.lead_in }, [{ text, leadIn: now.lead_in }])
      .signals;
  });
  const reasons = [
    signals.includes("negation") && "has gained or lost a negation",
    signals.includes("exception") && "has gained an exception",
  ];
  if (!sides || !reasons.some(Boolean)) return reasons;
  const { before } = sides;
  // A pin that only quotes more of the text that it already held has lost nothing.
  const forms = now.any_of?.map((phrase) => ({ ...now, any_of: [phrase] })) ?? [now];
  return forms.every((form) => meetsAny(placesMeeting(form, before), was, before)) ? [] : reasons;
}
