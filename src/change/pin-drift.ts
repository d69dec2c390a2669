/** A pin that looks as strict as before, but has come to hold something else. */
import { Document } from "../document/document.js";
import { evaluate } from "../pins/evaluate.js";
import type { Pin } from "../pins/kinds/index.js";
import type { PinContext } from "../pins/result.js";
import { withoutMarkup } from "../pins/sentence.js";
import { isSubset, plain, type Reasons } from "../pins/strictness.js";
import { differsInCode, excerptOf, type Masked } from "../prose/code.js";
import { compareWording } from "../prose/compare.js";
import type { Location } from "../text/source.js";
import { overlaps } from "../text/span.js";
import type { Sides } from "./pin-following.js";
import { quotedBy } from "./pin-index.js";

/** Every place that meets the pin, however many it asks for and however late in the file. */
function matchesOf(pin: Pin, skill: PinContext | undefined): Location[] {
  if (!skill) return [];
  const context: PinContext = {
    paths: skill.paths,
    lineEndings: skill.lineEndings,
    verdictOnly: true,
    has: (path) => skill.has(path),
    isBinary: (path) => skill.isBinary(path),
    document: (path) => skill.document(path),
    cutOf: () => undefined,
  };
  const count = { min: 1, max: Infinity };
  const counted = pin.kind === "phrase" ? { ...pin, count, within_bytes: undefined } : pin;
  return evaluate(counted, context).matches;
}

function meetsAny(places: readonly Location[], pin: Pin, skill: PinContext | undefined): boolean {
  if (places.length === 0) return false;
  return matchesOf(pin, skill).some((a) =>
    places.some((b) => a.source.path === b.source.path && overlaps(a, b)),
  );
}

/** Whether its new scope met it in the base already, by other text, and has gained no match since. */
export function isRepointed(was: Pin, now: Pin, { before, after }: Sides): boolean {
  const already = matchesOf(now, before);
  if (already.length === 0 || meetsAny(already, was, before)) return false;
  return matchesOf(now, after).length <= already.length;
}

/** An entry need not mark its code, and one that quotes a code block cannot. The text that it holds tells. */
export function followsOtherCode(was: Pin, now: Pin, { before, after }: Sides): boolean {
  if (was.kind !== "phrase" || isSubset(quotedBy(now), quotedBy(was))) return false;
  const places = matchesOf(now, after);
  if (meetsAny(places, was, after)) return false;
  const excerpts = (matches: readonly Location[]): Masked[] =>
    matches.flatMap((at) => (at.source instanceof Document ? [excerptOf(at.source, at)] : []));
  const [olds, news] = [excerpts(matchesOf(was, before)), excerpts(places)];
  if (olds.length === 0 || news.length === 0) return false;
  const leeway = { ignoreCase: was.ignore_case };
  return olds.every((old) => news.every((text) => differsInCode(old, text, leeway)));
}

/** "Do not tag it" holds all of "tag it", and says the opposite. */
export function gainedWords(was: Pin, now: Pin, { before }: Sides): Reasons {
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
  if (!reasons.some(Boolean)) return [];
  // A pin that only quotes more of the text that it already held has lost nothing.
  const forms = now.any_of?.map((phrase) => ({ ...now, any_of: [phrase] })) ?? [now];
  return forms.every((form) => meetsAny(matchesOf(form, before), was, before)) ? [] : reasons;
}
