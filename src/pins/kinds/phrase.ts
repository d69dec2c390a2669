/** Required phrases and patterns. */
import { isMap } from "yaml";
import { entry } from "../../config/entry.js";
import { flag, integer } from "../../config/scalars.js";
import { described, either, list, map, mapped, refined, type Value } from "../../config/shape.js";
import { plural } from "../../text/messages.js";
import { explainMissing, WRITE_IT_BACK } from "../fate.js";
import { common, each, needle, NEEDLE_KEYS, position } from "../keys.js";
import type { PinKind } from "../kind.js";
import { findMatches } from "../match.js";
import { describeNeedle } from "../needle.js";
import { hasDeadline, type Requirement } from "../requirement.js";
import type { PinContext } from "../result.js";
import { describeScope, startOf } from "../scope.js";
import { isImplied, matchReasons, type Reasons } from "../strictness.js";

const range = refined(
  map({
    min: described("The fewest matches. The default is 1.", integer(0)),
    max: described("The most matches.", integer(0)),
  }),
  ({ min, max }) =>
    min === undefined && max === undefined
      ? "needs `min` or `max`."
      : (min ?? 0) > (max ?? Infinity)
        ? "`min` is more than `max`."
        : undefined,
  { minProperties: 1 },
);
const count = either(
  isMap,
  mapped(range, ({ min, max = Infinity }) => ({ min: min ?? Math.min(1, max), max })),
  mapped(integer(0), (exactly) => ({ min: exactly, max: exactly })),
);

const shape = entry(
  {
    ...needle,
    ...common,
    ...each,
    ...position,
    count: described("How many matches there must be: a number, or `{ min, max }`.", count),
    whole_sentence: described(
      "The match must be a whole sentence, closing punctuation aside.",
      flag,
    ),
  },
  "phrase",
  NEEDLE_KEYS,
);

export type PhrasePin = Value<typeof shape> & { readonly kind: "phrase" };
type Count = Value<typeof count>;

const countOf = (pin: PhrasePin): Count => pin.count ?? { min: 1, max: Infinity };

function describeCount({ min, max }: Count): string {
  if (min === max) return `exactly ${min}`;
  return max === Infinity ? `at least ${min}` : `${min} to ${max}`;
}

function requirement(pin: PhrasePin, context: PinContext): Requirement {
  const name = describeNeedle(pin);
  const { min, max } = countOf(pin);
  return {
    name,
    find: (scope) => findMatches(pin, scope, { any: !pin.count && !hasDeadline(pin) }),
    accepts: (count) => min <= count && count <= max,
    explain(tried, where) {
      const { scope, matches } = tried.reduce((best, each) =>
        each.matches.length > best.matches.length ? each : best,
      );
      const scopes = tried.map((each) => each.scope);
      const [first] = matches;
      if (!first)
        return explainMissing(pin, context, scopes, {
          at: startOf(scope),
          message: `Required ${name} is missing from ${where}.`,
          ...WRITE_IT_BACK,
        });
      return {
        at: scope.document.at(matches[max] ?? first),
        message: `Required ${name} occurs ${plural(matches.length, "time")} in ${describeScope(pin, scope)}, but the pin asks for ${describeCount({ min, max })}.`,
        help: matches.length > max ? "Remove the extra occurrence" : "Restore the lost occurrence",
        entryHelp: ", or change the entry's `count`.",
      };
    },
    explainGone: (failure) =>
      explainMissing(pin, context, [], {
        ...failure,
        message: `Required ${name} has lost its scope. ${failure.message}`,
      }),
  };
}

function loosenings(was: PhrasePin, now: PhrasePin): Reasons {
  const [oldCount, newCount] = [countOf(was), countOf(now)];
  return [
    !isImplied(was, now, was.whole_sentence || oldCount.max < Infinity) &&
      "no longer asks for the same words",
    ...matchReasons(was, now),
    was.whole_sentence && !now.whole_sentence && "has lost `whole_sentence`",
    (newCount.min < oldCount.min || newCount.max > oldCount.max) && "allows a wider `count`",
  ];
}

export const phrase: PinKind<PhrasePin> = {
  name: "phrase",
  lists: { required_phrases: described("Phrases and patterns that must be present.", list(shape)) },
  olderLists: {
    required_tool_refs: described(
      "As `required_phrases`. For files written for an earlier linter.",
      list(shape),
    ),
  },
  rule: "required-phrase",
  defaultPart: "body",
  isBan: false,
  describe: (pin) => `required ${describeNeedle(pin)}`,
  requirement,
  loosenings,
};
