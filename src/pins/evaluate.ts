import type { RuleId } from "../config/rule-ids.js";
import { withoutMarkup } from "../document/inline-markup.js";
import { LIMITS, TimeoutError } from "../text/limits.js";
import { kindOf, KINDS, type Pin } from "./kinds/index.js";
import { evaluateRequirement } from "./requirement.js";
import type { Failure, Outcome, PinContext, PinResult } from "./result.js";
import { resolveScopes } from "./scope.js";

export const RULE_OF_PIN = Object.fromEntries(
  KINDS.map((kind) => [kind.name, kind.rule]),
) as Record<Pin["kind"], RuleId>;

function outcomeOf(pin: Pin, context: PinContext): Outcome {
  const kind = kindOf(pin);
  if (kind.isBan) {
    const { scopes, failures } = resolveScopes(pin, context, kind.defaultPart, { isBan: true });
    const gone = failures.map((failure) => kind.explainGone?.(pin, failure) ?? failure);
    const hits = scopes.flatMap((scope) => kind.hits(pin, scope));
    return { failures: [...gone, ...hits.map((hit) => ({ ...hit, isHit: true }))], matches: [] };
  }
  const failure = kind.precheck?.(pin, context);
  if (failure) return { failures: [failure], matches: [] };
  const resolved = resolveScopes(pin, context, kind.defaultPart);
  return evaluateRequirement(pin, context, resolved, kind.requirement(pin, context));
}

/** An entry for one hit must cover neither other words nor a scope that is gone. */
function asDebt(failure: Failure): Failure {
  const { at, isHit } = failure;
  const about = isHit ? withoutMarkup(at.source.slice(at)) : undefined;
  return { ...failure, about, mayBeDebt: true };
}

export function evaluate(pin: Pin, context: PinContext): PinResult {
  try {
    const { failures, matches } = outcomeOf(pin, context);
    return { pin, matches, failures: pin.isInherited ? failures.map(asDebt) : failures };
  } catch (error) {
    // A pattern that runs out of backtracking stack is as unanswerable as one that runs out of time.
    if (!(error instanceof TimeoutError || error instanceof RangeError)) throw error;
    const message = `The pattern took longer than the limit of ${LIMITS.patternMs / 1000} s on one file, so the pin could not be checked.`;
    return {
      pin,
      timedOut: true,
      matches: [],
      failures: [
        {
          at: pin.origin.at,
          message,
          help: "Remove nested repetition such as `(\\w+\\s?)+`, or use a phrase.",
        },
      ],
    };
  }
}

export function evaluateAll(pins: readonly Pin[], context: PinContext): PinResult[] {
  const run = (pin: Pin): PinResult => evaluate(pin, context);
  return pins.filter((pin) => "pattern" in pin).length > 1
    ? context.workspace.runtime.mapWithinTime(pins, run)
    : pins.map(run);
}
