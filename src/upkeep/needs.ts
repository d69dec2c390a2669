/** What a pin's matches say about which guards it needs, before any is deleted. */
import type { Document } from "../document/document.js";
import { sectionNameAt } from "../follow/section-names.js";
import { findMatches } from "../pins/match.js";
import { hasDeadline, type Attempt } from "../pins/requirement.js";
import type { PinResult } from "../pins/result.js";
import type { Pin } from "../pins/schema.js";
import { isEach } from "../pins/scope.js";
import { findSections } from "../pins/section-name.js";
import { markersOf } from "../pins/survey.js";
import { parentItem } from "../passages/lead-ins.js";
import { passagesIn, type Passage } from "../passages/passages.js";
import { contains, spansIn, type Span } from "../text/span.js";

/** A pin, with all that it matches. */
export interface Surveyed {
  readonly result: PinResult;
  readonly attempts: readonly Attempt[];
}

/** The matches in one scope that have no copy there to take their place. */
function withoutSpare(pin: Pin, { scope, matches }: Attempt): Span[] {
  if (pin.kind === "order")
    return pin.items
      .filter((item) => item.section === undefined)
      .map((item) => findMatches(item, scope))
      .flatMap((found) => (found.length === 1 ? found : []));
  const least = pin.kind === "phrase" ? (pin.count?.min ?? 1) : 1;
  return matches.length === least ? matches : [];
}

/**
 * The guards that a pin quotes whole. Copies in one section are one rule, so a pin holds them all,
 * unless a copy outside that section would meet it too.
 */
export function quotedGuards(
  { result: { pin, failures }, attempts }: Surveyed,
  document: Document,
  guards: readonly Passage[],
): Passage[] {
  const isWhole =
    pin.kind === "phrase" &&
    (pin.sentence !== undefined || (pin.whole_sentence === true && pin.phrase !== undefined));
  const [only, ...others] = attempts.filter(({ matches }) => matches.length > 0);
  if (!isWhole && pin.kind !== "section") return [];
  if (failures.length > 0 || only?.scope.document !== document || others.length > 0) return [];
  if (pin.kind === "phrase" && pin.count?.min === 0) return [];
  const matches = only.matches.map((match) =>
    isWhole ? match : { start: match.start, end: match.start + 1 },
  );
  return matches
    .flatMap((match) => spansIn(guards, match))
    .filter((guard) => {
      const name = matches.length > 1 ? sectionNameAt(document, guard.start) : undefined;
      const sections = name === undefined ? [document.body] : findSections(document, name);
      return matches.every((match) => sections.some((section) => contains(section, match)));
    });
}

/** The guards that hold a match which the pin cannot spare. */
export function neededGuards(
  { result: { pin, failures }, attempts }: Surveyed,
  document: Document,
  guards: readonly Passage[],
): Passage[] {
  const matching = attempts.filter(({ matches }) => matches.length > 0);
  if (failures.length > 0 || (matching.length > 1 && !isEach(pin))) return [];
  // A phrase needs all its words. Any other match may stretch over a guard that it does not need.
  const isLiteral = pin.kind === "phrase" && pin.pattern === undefined;
  return matching
    .filter(({ scope }) => scope.document === document)
    .flatMap((attempt) => withoutSpare(pin, attempt))
    .flatMap((match) =>
      spansIn(guards, match).filter((guard) => isLiteral || contains(guard, match)),
    );
}

/** The list items and lead-ins that a sentence stands under. */
function sentencesAbove(document: Document, sentence: Passage): Passage[] {
  const above = parentItem(document, sentence) ?? sentence.leadIn;
  return above ? [above, ...sentencesAbove(document, above)] : [];
}

/**
 * The guards that must be deleted alone to test this pin. Where positions or lead-ins count, a second
 * deletion can mend what the first one broke.
 */
export function delicateGuards(
  { result: { pin }, attempts }: Surveyed,
  document: Document,
  guards: readonly Passage[],
): Passage[] {
  const isByPosition = pin.kind === "order" || (hasDeadline(pin) && pin.kind !== "section");
  const isGoverned = "sentence" in pin || pin.kind === "condition" || pin.kind === "read";
  const governing = (match: Span): Passage[] =>
    passagesIn(document, match).flatMap((each) => [
      ...sentencesAbove(document, each),
      ...(each.column ?? []),
    ]);
  return attempts
    .filter(({ scope }) => scope.document === document)
    .flatMap(({ scope, matches }) => [
      ...markersOf(pin, scope),
      ...(isByPosition ? matches : []),
      ...(isGoverned ? matches.flatMap(governing) : []),
    ])
    .flatMap((span) => spansIn(guards, span));
}
