/** Forbidden phrases and patterns. */
import { entry, refusing } from "../../config/entry.js";
import { text } from "../../config/scalars.js";
import { described, list, oneOrMore, type Value } from "../../config/shape.js";
import type { HiddenCause } from "../../document/document.js";
import { quote } from "../../text/messages.js";
import { overlaps, type Span } from "../../text/span.js";
import { common, needle, NEEDLE_KEYS } from "../keys.js";
import type { PinKind } from "../kind.js";
import { findMatches } from "../match.js";
import { describeNeedle } from "../needle.js";
import type { Failure } from "../result.js";
import { describeScope, type Scope } from "../scope.js";
import { isImplied, matchReasons, plain } from "../strictness.js";

const except = described("Phrases inside which a hit is allowed.", oneOrMore(text));

const shape = refusing(entry({ ...needle, except, ...common }, "phrase", NEEDLE_KEYS), {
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

function forbiddenIn(pin: BanPin, scope: Scope): Span[] {
  const matches = findMatches(pin, scope, { hidden: true });
  if (!pin.except || matches.length === 0) return matches;
  // An exception may start outside the scope, as in the prose before a `between` marker.
  const whole = { ...scope, spans: [scope.document.whole] };
  // A heading or an item that ends "Do not use" says nothing of the block that follows it.
  const unwrapped = scope.document.view({ marks: "all" });
  const linesIn = (words: string): number => words.trim().split("\n").length;
  const allowed = pin.except.flatMap((phrase) =>
    findMatches({ phrase, ignore_case: pin.ignore_case }, whole, { hidden: true }).filter(
      (match) => linesIn(unwrapped.slice(match)) <= linesIn(phrase),
    ),
  );
  // Markup at a hit's edge, such as a closing backtick, may lie outside the exception's match.
  const hasWords = (start: number, end: number): boolean =>
    start < end && /[^*_`~]/.test(scope.document.slice({ start, end }));
  const isInside = (hit: Span, phrase: Span): boolean =>
    overlaps(hit, phrase) && !hasWords(hit.start, phrase.start) && !hasWords(phrase.end, hit.end);
  return matches.filter((hit) => !allowed.some((phrase) => isInside(hit, phrase)));
}

/** A longer exception allows less, unless the words that it gained may hold a hit of their own. */
function allowsMore(was: BanPin, { except = [], ignore_case }: BanPin): boolean {
  const form = (phrase: string): string =>
    was.ignore_case ? plain(phrase).toLowerCase() : plain(phrase);
  const hitsIn = (phrase: string): number => form(phrase).split(form(was.phrase ?? "")).length;
  const isWithin = (phrase: string, old: string): boolean =>
    was.phrase === undefined
      ? form(phrase) === form(old)
      : form(phrase).includes(form(old)) && hitsIn(phrase) === hitsIn(old);
  const gainsCases = Boolean(ignore_case && !was.ignore_case);
  return except.some((phrase) => gainsCases || !was.except?.some((old) => isWithin(phrase, old)));
}

function hits(pin: BanPin, scope: Scope): Failure[] {
  return forbiddenIn(pin, scope).map((match) => {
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
    allowsMore(was, now) && (was.except ? "allows more with `except`" : "has gained `except`"),
    ...matchReasons(was, now, false),
  ],
  split: (pin) => pin.any_of?.map((phrase) => ({ ...pin, any_of: undefined, phrase })) ?? [pin],
};
