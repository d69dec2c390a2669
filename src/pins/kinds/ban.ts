/** Forbidden phrases and patterns. */
import { entry, refusing } from "../../config/entry.js";
import { described, list, type Value } from "../../config/shape.js";
import type { HiddenCause } from "../../document/document.js";
import { quote } from "../../text/messages.js";
import { common, needle, NEEDLE_KEYS } from "../keys.js";
import type { PinKind } from "../kind.js";
import { findMatches } from "../match.js";
import { describeNeedle } from "../needle.js";
import type { Failure } from "../result.js";
import { describeScope, type Scope } from "../scope.js";
import { isImplied, matchReasons } from "../strictness.js";

const shape = refusing(entry({ ...needle, ...common }, "phrase", NEEDLE_KEYS), {
  all_of: ["`all_of` is only for `required_phrases`.", "To ban each of the phrases, use `any_of`."],
  sentence: ["`sentence` is only for `required_phrases`.", "To ban its words, use `phrase`."],
});

export type BanPin = Value<typeof shape> & { readonly kind: "ban" };

function helpFor(cause: HiddenCause | undefined): string {
  if (cause === "conflict") return "Resolve the merge conflict without it.";
  if (cause === "link-title") return "Delete it: a model reads a link's title too.";
  if (cause && cause !== "pins-file")
    return "Delete it: a model reads comments and struck text too.";
  return "Remove it, or say what to do instead in other words.";
}

function hits(pin: BanPin, scope: Scope): Failure[] {
  return findMatches(pin, scope, { hidden: true }).map((match) => {
    const found = quote(scope.document.view({ marks: "all" }).slice(match));
    return {
      at: scope.document.at(match),
      message:
        pin.pattern === undefined
          ? `Forbidden phrase ${found} is in ${describeScope(pin, scope)}.`
          : `${found} matches the forbidden ${describeNeedle(pin)}.`,
      help: helpFor(scope.document.whyHidden(match.start)),
    };
  });
}

export const ban: PinKind<BanPin> = {
  name: "ban",
  lists: { forbidden_phrases: described("Phrases and patterns that must be absent.", list(shape)) },
  rule: "forbidden-phrase",
  defaultPart: "file",
  isBan: true,
  describe: (pin) => `forbidden ${describeNeedle(pin)}`,
  hits,
  explainGone: (pin, failure) => ({
    ...failure,
    message: `The ban on ${describeNeedle(pin)} has lost its scope. ${failure.message}`,
  }),
  loosenings: (was, now) => [
    !isImplied(now, was) && "no longer bans the same words",
    ...matchReasons(was, now, false),
  ],
  split: (pin) => pin.any_of?.map((phrase) => ({ ...pin, any_of: undefined, phrase })) ?? [pin],
};
