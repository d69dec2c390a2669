/** Required and forbidden phrases. */
import { plural, quote } from "../../text/messages.js";
import { explainMissing } from "../fate.js";
import { findMatches } from "../match.js";
import { describeNeedle } from "../needle.js";
import { evaluateRequirement, hasDeadline } from "../requirement.js";
import type { Failure, Outcome, PinContext } from "../result.js";
import type { BanPin, PhrasePin } from "../schema.js";
import { describeScope, resolveScopes, startOf } from "../scope.js";

function describeCount({ min, max }: { min: number; max: number }): string {
  if (min === max) return `exactly ${min}`;
  return max === Infinity ? `at least ${min}` : `${min} to ${max}`;
}

export function evaluatePhrase(pin: PhrasePin, context: PinContext): Outcome {
  const name = describeNeedle(pin);
  const { min, max } = pin.count ?? { min: 1, max: Infinity };
  return evaluateRequirement(pin, context, {
    name,
    find: (scope) => findMatches(pin, scope, { any: !pin.count && !hasDeadline(pin) }),
    accepts: (count) => min <= count && count <= max,
    explain(tried, where) {
      const { scope, matches } = tried.reduce((best, each) =>
        each.matches.length > best.matches.length ? each : best,
      );
      const scopes = tried.map((each) => each.scope);
      if (matches.length === 0)
        return explainMissing(pin, context, scopes, {
          at: startOf(scope),
          message: `Required ${name} is missing from ${where}.`,
        });
      return {
        at: scope.document.at(matches[max] ?? matches[0]!),
        message: `Required ${name} occurs ${plural(matches.length, "time")} in ${describeScope(pin, scope)}, but the pin asks for ${describeCount({ min, max })}.`,
        help:
          matches.length > max
            ? "Remove the extra occurrence, or change the entry's `count`."
            : "Restore the lost occurrence, or change the entry's `count`.",
      };
    },
    explainGone: (failure) =>
      explainMissing(pin, context, [], {
        ...failure,
        message: `Required ${name} has lost its scope. ${failure.message}`,
      }),
  });
}

export function evaluateBan(pin: BanPin, context: PinContext): Outcome {
  const { scopes, failures } = resolveScopes(pin, context, "file");
  const hits = scopes.flatMap((scope) =>
    findMatches(pin, scope, { hidden: true }).map((match): Failure => {
      const found = quote(scope.document.view({ marks: "all" }).slice(match));
      return {
        at: scope.document.at(match),
        message:
          pin.pattern === undefined
            ? `Forbidden phrase ${found} is in ${describeScope(pin, scope)}.`
            : `${found} matches the forbidden ${describeNeedle(pin)}.`,
        help: scope.document.isHidden(match.start)
          ? "Delete it: a model reads comments and struck text too."
          : "Remove it, or say what to do instead in other words.",
      };
    }),
  );
  return {
    failures: [
      ...failures.map((failure) => ({
        ...failure,
        message: `The ban on ${describeNeedle(pin)} has lost its scope. ${failure.message}`,
      })),
      ...hits,
    ],
    matches: [],
  };
}
