/** Required phrases, patterns and sentences. */
import { isMap } from "yaml";
import { entry } from "../../config/entry.js";
import { flag, integer, text } from "../../config/scalars.js";
import {
  described,
  either,
  list,
  map,
  mapped,
  refined,
  type Origin,
  type Value,
} from "../../config/shape.js";
import { plural, quote } from "../../text/messages.js";
import { common, each, needle, NEEDLE_KEYS, position } from "../keys.js";
import type { KeyProblem, PinKind } from "../kind.js";
import { findMatches } from "../match.js";
import { describeNeedle, phrasesOf } from "../needle.js";
import { hasDeadline, type Requirement } from "../requirement.js";
import { describeScope, startOf } from "../scope.js";
import {
  findSentences,
  isAmong,
  isSameCode,
  isSentence,
  readingsOfEntry,
  withoutMarkup,
  type Reading,
  type SentenceEntry,
} from "../sentence.js";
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
    sentence: described(
      "A whole sentence of prose that is in force. Emphasis, code marks and a leading emoji other than ❌, 🚫, ⛔ or ✅ are ignored. With `in: code`, a whole code block.",
      text,
    ),
    lead_in: described(
      "What governs the `sentence`: the text that introduces its list, quote or code block, a label such as Never, or the first cell of its row. In a numbered row, it is the second cell.",
      text,
    ),
    column: described("The head of the table column that the `sentence` must stand in.", text),
    all_of: described(
      "Phrases that must all be present. Each is checked as if it had an entry of its own.",
      list(
        mapped(text, (phrase, origin) => ({ phrase, origin })),
        { min: 1 },
      ),
    ),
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
  [...NEEDLE_KEYS, "all_of", "sentence"],
);

export type PhrasePin = Value<typeof shape> & {
  readonly kind: "phrase";
  /** For one phrase of an `all_of`: its entry, and its place in the list. `origin.at` is the phrase's. */
  readonly member?: { readonly entry: Origin; readonly index: number };
};
type Count = Value<typeof count>;

const countOf = (pin: PhrasePin): Count => pin.count ?? { min: 1, max: Infinity };

function describeCount({ min, max }: Count): string {
  if (min === max) return `exactly ${min}`;
  return max === Infinity ? `at least ${min}` : `${min} to ${max}`;
}

export const describeWords = (pin: PhrasePin): string =>
  isSentence(pin)
    ? `${pin.in === "code" ? "code block" : "sentence"} ${quote(pin.sentence)}`
    : describeNeedle(pin);

function describe(pin: PhrasePin): string {
  const under = pin.lead_in === undefined ? "" : ` under ${quote(pin.lead_in)}`;
  const column = pin.column === undefined ? "" : ` in column ${quote(pin.column)}`;
  return `required ${describeWords(pin)}${under}${column}`;
}

function validate(pin: PhrasePin): KeyProblem | undefined {
  if (!isSentence(pin)) {
    const key = (["lead_in", "column"] as const).find((each) => pin[each] !== undefined);
    if (!key) return undefined;
    const help = `Pin the whole sentence with \`sentence\`, or remove \`${key}\`.`;
    return { key, message: `only a \`sentence\` has a ${key.replace("_", "-")}.`, help };
  }
  const key = ["raw", "dot_all", "whole_sentence"].find((each) => each in pin);
  const help = "Remove it, or use `phrase` or `pattern`.";
  if (key) return { key, message: "does not apply to a `sentence`.", help };
  if (["file", "body", "prose", "code"].includes(pin.in ?? "body")) return undefined;
  return {
    key: "in",
    message: `a \`sentence\` is prose of the body, so it is never in the ${pin.in}.`,
    help,
  };
}

function requirement(pin: PhrasePin): Requirement {
  const name = describeWords(pin);
  const { min, max } = countOf(pin);
  return {
    name,
    find: (scope) =>
      isSentence(pin)
        ? findSentences(pin, scope)
        : findMatches(pin, scope, { any: !pin.count && !hasDeadline(pin) }),
    accepts: (count) => min <= count && count <= max,
    explain(tried, where) {
      const { scope, matches } = tried.reduce((best, each) =>
        each.matches.length > best.matches.length ? each : best,
      );
      const [first] = matches;
      if (!first)
        return {
          at: startOf(scope),
          message: `Required ${name} is missing from ${where}.`,
          help: "Write it back",
          entryHelp: ". If the rule was dropped on purpose, remove its entry in the same change.",
          searched: tried.map((each) => each.scope),
        };
      return {
        at: scope.document.at(matches[max] ?? first),
        message: `Required ${name} occurs ${plural(matches.length, "time")} in ${describeScope(pin, scope)}, but the pin asks for ${describeCount({ min, max })}.`,
        help: matches.length > max ? "Remove the extra occurrence" : "Restore the lost occurrence",
        entryHelp: ", or change the entry's `count`.",
      };
    },
    explainGone: (failure) => ({
      ...failure,
      searched: [],
      message: `Required ${name} has lost its scope. ${failure.message}`,
    }),
  };
}

/** Nothing but the file's format knows of `all_of`: each phrase is a pin, with the entry's other keys. */
function expand(whole: PhrasePin): PhrasePin[] {
  if (!whole.all_of) return [whole];
  const { all_of, ...pin } = whole;
  return all_of.map(({ phrase, origin: { at } }, index) => ({
    ...pin,
    phrase,
    origin: { ...pin.origin, at },
    member: { entry: pin.origin, index },
  }));
}

const OTHER_WORDS = "no longer asks for the same words";

const readAlike = (
  was: readonly Reading[],
  now: readonly Reading[],
  ignoreCase?: boolean,
): boolean => now.some((reading) => isAmong(reading, was, ignoreCase));

export function describeContextChange(
  what: "lead-in" | "column",
  was: string | undefined,
  now: string | undefined,
): string {
  if (was === undefined) return `has gained the ${what} ${quote(now ?? "")}`;
  if (now === undefined) return `has lost its ${what} ${quote(was)}`;
  return `has the ${what} ${quote(now)}, not ${quote(was)}`;
}

function sentenceReasons(was: SentenceEntry, now: SentenceEntry): Reasons {
  const [before, after] = [readingsOfEntry(was), readingsOfEntry(now)];
  const keepsLeadIn =
    was.lead_in === now.lead_in || readAlike(before.leadIn, after.leadIn, was.ignore_case);
  const keepsColumn =
    was.column === now.column || readAlike(before.column, after.column, was.ignore_case);
  const keepsWords =
    was.in === "code" || now.in === "code"
      ? was.in === now.in && isSameCode(was, now.sentence)
      : readAlike(before.sentence, after.sentence, was.ignore_case);
  return [
    !keepsWords && OTHER_WORDS,
    !keepsLeadIn && describeContextChange("lead-in", was.lead_in, now.lead_in),
    !keepsColumn && describeContextChange("column", was.column, now.column),
  ];
}

/** Longer words are other words too: "Do not tag it" holds all of "tag it". */
function wordReasons(was: PhrasePin, now: PhrasePin): Reasons {
  if (was.sentence !== undefined)
    return isSentence(was) && isSentence(now)
      ? sentenceReasons(was, now)
      : ["is no longer a `sentence`, so nothing holds what governs it"];
  if (!isSentence(now))
    return [
      !isImplied(was, now, true) && OTHER_WORDS,
      was.whole_sentence && !now.whole_sentence && "has lost `whole_sentence`",
    ];
  const unmarked = { ...was, any_of: phrasesOf(was).map(withoutMarkup) };
  return [
    !isImplied(unmarked, { phrase: withoutMarkup(now.sentence) }, true) && OTHER_WORDS,
    now.lead_in !== undefined && describeContextChange("lead-in", undefined, now.lead_in),
    now.column !== undefined && describeContextChange("column", undefined, now.column),
  ];
}

function loosenings(was: PhrasePin, now: PhrasePin): Reasons {
  const [oldCount, newCount] = [countOf(was), countOf(now)];
  return [
    ...wordReasons(was, now),
    ...matchReasons(was, now),
    (newCount.min < oldCount.min || newCount.max > oldCount.max) && "allows a wider `count`",
  ];
}

export const phrase: PinKind<PhrasePin> = {
  name: "phrase",
  lists: {
    required_phrases: described(
      "Sentences, phrases and patterns that must be present.",
      list(shape),
    ),
  },
  olderLists: {
    required_tool_refs: described(
      "As `required_phrases`. For files written for an earlier linter.",
      list(shape),
    ),
  },
  bareKey: "phrase",
  rule: "required-phrase",
  defaultPart: "body",
  isBan: false,
  expand,
  describe,
  validate,
  requirement,
  loosenings,
};
