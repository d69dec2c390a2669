/** Every place that a pin rests on. `evaluate` stops at the first that makes it hold. */
import { TimeoutError } from "../text/limits.js";
import type { Span } from "../text/span.js";
import { kindOf, type Pin } from "./kinds/index.js";
import { findMarker } from "./match.js";
import type { Attempt } from "./requirement.js";
import type { PinContext } from "./result.js";
import { resolveScopes, type Scope } from "./scope.js";

/** With a count, a phrase gives all its matches and not just one. */
const counting = (pin: Pin): Pin =>
  pin.kind === "phrase" && !pin.count ? { ...pin, count: { min: 1, max: Infinity } } : pin;

function attemptsOf(pin: Pin, context: PinContext): Attempt[] {
  const kind = kindOf(pin);
  const { scopes } = resolveScopes(pin, context, kind.defaultPart, { isBan: kind.isBan });
  if (kind.isBan)
    return scopes.map((scope) => ({ scope, matches: kind.hits(pin, scope).map(({ at }) => at) }));
  const requirement = kind.requirement(counting(pin), context);
  return scopes.map((scope) => ({ scope, matches: requirement.find(scope) }));
}

/** Each of a pin's scopes, with all its matches there. Undefined when its pattern takes too long. */
export function survey(pin: Pin, context: PinContext): Attempt[] | undefined {
  try {
    return attemptsOf(pin, context);
  } catch (error) {
    if (error instanceof TimeoutError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The two `between` markers that bound a scope. */
export function markersOf({ between }: Pin, { document, spans, description }: Scope): Span[] {
  if (!between) return [];
  const find = (phrase: string, start: number): Span[] =>
    findMarker(phrase, { document, spans: [{ ...document.whole, start }], description });
  const starts = find(between[0], 0);
  const opening = starts.findLast(({ start }) => start <= (spans[0]?.start ?? -1)) ?? starts[0];
  return opening ? [opening, ...find(between[1], opening.end).slice(0, 1)] : [];
}
