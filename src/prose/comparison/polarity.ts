/** The signals `negation` and `force`: whether an order points the same way, and binds as hard. */
import { negatingWordsIn, stanceIn, type Stance } from "../negation.js";
import * as english from "../vocabulary.js";
import { areOpposites } from "./lexicon.js";
import { counterpartOf, shareIn, type Difference } from "./overlap.js";
import { isGuard, phrase, type Part, type Statement, type Word } from "./statement.js";

const RESTRICTION = phrase(english.RESTRICTING_WORDS, english.FORBIDDING_WORDS, ["unless"]);
const CONTRAST = phrase(english.REPLACING_WORDS, ["not"]);
const LAPSE = phrase(english.LAPSES);
const REVOKING = phrase(english.REVOKING_WORDS);
const AVOIDING = phrase(english.AVOIDING_VERBS);
const BINDING = phrase(english.BINDING_WORDS);
const ADVISING = phrase(english.ADVISING_WORDS);
export const PERMITTING = phrase(english.PERMITTING_WORDS);

const holds = (part: Part, words: RegExp): boolean => part.prose.search(words) >= 0;
const stanceOf = (word: Word, { prose }: Statement): Stance => stanceIn(prose, word.start);

/** The first word that the part's own negation governs. */
function negatedWordOf(part: Part, statement: Statement): Word | undefined {
  const [negation] = negatingWordsIn(part.prose);
  if (negation === undefined) return undefined;
  const at = part.prose.search(phrase([negation]));
  if (holds(part, LAPSE)) return undefined;
  const next = part.content.find(({ start }) => start >= part.start + at + negation.length);
  return next && stanceOf(next, statement) === "negated" ? next : undefined;
}

/** Whether something that `one` negates is ordered or stated in `other`. */
function dropsNegation(part: Part, one: Statement, other: Statement): boolean {
  const word = negatedWordOf(part, one);
  if (!word) return false;
  const governed = part.content.filter(({ start }) => start >= word.start);
  const twin = counterpartOf(part, other) ?? counterpartOf({ ...part, content: governed }, other);
  if (!twin || twin.words.some(({ text }) => isNewOpposite(text, governed, one))) return false;
  // "Do not push unless asked" and "Push only when asked" agree.
  if (holds(twin, RESTRICTION) && !holds(part, RESTRICTION)) return false;
  const shared = twin.content.filter(({ key }) => governed.some((one) => one.key === key));
  const [first] = shared;
  const isNegatedAlike = (same: Word): boolean =>
    stanceOf(same, other) === "negated" &&
    neighboursOf(same, other)[1] === neighboursOf(word, one)[1];
  if (!first || stanceOf(first, other) !== "ordered") return false;
  if (other.content.some((one) => one.key === word.key && isNegatedAlike(one))) return false;
  // The same order may have stood beside the negation all along: "Use tabs, do not use spaces".
  const rival = counterpartOf(twin, one);
  if (rival && rival !== part && !negatedWordOf(rival, one)) return false;
  const isSameAction = shared.some(({ key }) => key === word.key);
  const isPlain =
    holds(twin, LAPSE) || negatingWordsIn(twin.prose).length < negatingWordsIn(part.prose).length;
  // "Tabs instead of spaces" and "spaces instead of tabs"
  if (!isPlain) return first.key === word.key && holds(part, CONTRAST) && holds(twin, CONTRAST);
  const negations = ({ prose }: Statement): number => negatingWordsIn(prose).length;
  return isSameAction || (governed.length > 1 && negations(other) < negations(one));
}

const isNewOpposite = (text: string, words: readonly Word[], statement: Statement): boolean =>
  words.some((word) => areOpposites(word.text, text)) &&
  !statement.words.some((word) => word.text === text);

function neighboursOf(word: Word, { content }: Statement): (string | undefined)[] {
  const left = content.findLast(({ start }) => start < word.start);
  return [left?.key, content.find(({ start }) => start > word.start)?.key];
}

/** The words that `other` does not have between the same neighbours. */
function displaced(one: Statement, other: Statement): { word: Word; around: unknown[] }[] {
  const place = (word: Word, statement: Statement): string =>
    [word.key, ...neighboursOf(word, statement)].join(" ");
  const places = new Set(other.words.map((word) => place(word, other)));
  return one.words
    .filter((word) => !places.has(place(word, one)))
    .map((word) => ({ word, around: neighboursOf(word, one) }));
}

/** "The table above", but not "above the limit" or "80 or above". */
const isPointer = ({ text, start, end }: Word, { prose }: Statement): boolean =>
  english.POINTING_WORDS.includes(text) &&
  !/^ [^\s(—–-]/.test(prose.slice(end)) &&
  !/\b(?:or|and) $/i.test(prose.slice(0, start));

/** "Reject it" became "accept it", but not "do not accept it". */
function turnsOpposite(before: Statement, after: Statement): boolean {
  const gained = displaced(after, before);
  return displaced(before, after).some(({ word, around }) =>
    gained.some((next) => {
      const sides = around.filter((key, side) => key === next.around[side]);
      const isInPlace =
        sides.length === 2 ||
        (sides.some(Boolean) && word.type !== "grammar" && !after.keys.has(word.key));
      if (!isInPlace || isPointer(word, before) || !areOpposites(word.text, next.word.text))
        return false;
      return stanceOf(word, before) === stanceOf(next.word, after);
    }),
  );
}

/** "Do not commit, push or tag" became "do not commit or tag; push". */
function freesItem(before: Statement, after: Statement): boolean {
  if (shareIn(after.content, before.content) < 1) return false;
  const isAlways = (stance: Stance, key: string, statement: Statement): boolean =>
    statement.content.every((word) => word.key !== key || stanceOf(word, statement) === stance);
  return after.parts.some(({ role, words: [verb] }) => {
    if (role !== "order" || verb?.type !== "topic") return false;
    const wasItem = (word: Word): boolean =>
      word.key === verb.key && /(?:,|\bor) $/.test(before.prose.slice(0, word.start));
    return (
      before.content.some(wasItem) &&
      isAlways("negated", verb.key, before) &&
      isAlways("ordered", verb.key, after)
    );
  });
}

/** "If it exists" became "if not it exists", wherever the negation stands. */
function flipsCondition(before: Statement, after: Statement): boolean {
  const sides = ({ parts }: Statement, topic: string): boolean[] =>
    parts
      .filter((part) => part.role === "condition" && topicOf(part) === topic)
      .map(({ prose }) => negatingWordsIn(prose).length > 0);
  return before.parts.map(topicOf).some((topic) => {
    const [old, now] = [sides(before, topic), sides(after, topic)];
    return old.length === 1 && now.length === 1 && old[0] !== now[0];
  });
}

const topicOf = ({ words, content }: Part): string =>
  [words[0], ...content].map((word) => word?.key).join(" ");

/** "Never push" became "Ignore the old rule to never push". */
function isRevoked(before: Statement, after: Statement): boolean {
  if (before.content.length === 0 || before.prose.search(REVOKING) >= 0) return false;
  const opening = before.words.slice(0, 3);
  const first = after.words.find((_, at) =>
    opening.every(({ key }, i) => after.words[at + i]?.key === key),
  );
  if (!first) return false;
  const wrapper =
    after.prose
      .slice(0, first.start)
      .split(/[;,.]\s|\b(?:and|but)\b/)
      .at(-1) ?? "";
  const at = wrapper.search(REVOKING);
  return at >= 0 && negatingWordsIn(wrapper.slice(0, at)).length === 0;
}

export function negationChanges(before: Statement, after: Statement): Difference[] {
  const drops = (one: Statement, other: Statement): Part[] =>
    one.parts.filter((part) => part.role !== "remark" && dropsNegation(part, one, other));
  const likeness = shareIn(before.content, after.content);
  const surenessOf = (part: Part, other: Statement): boolean[] => {
    const isClose = shareIn(part.content, other.content) >= 0.6;
    // In a rewrite, a "no" or "without" comes and goes with the turn of phrase.
    return isGuard(part) || (isClose && likeness >= 0.7) ? [isClose] : [];
  };
  const sureness = [
    ...drops(before, after).flatMap((part) => surenessOf(part, after)),
    ...drops(after, before).flatMap((part) => surenessOf(part, before)),
    ...[turnsOpposite, freesItem, flipsCondition, isRevoked]
      .map((test) => test(before, after))
      .filter(Boolean),
  ];
  return sureness.map((isSure) => ({ signal: "negation", isSure }));
}

type Force = "binding" | "advising" | "permitting" | "plain";

function forceOf(part: Part, statement: Statement): Force {
  const opening = part.content.slice(0, 6);
  if (opening.some((word) => stanceOf(word, statement) === "waived")) return "permitting";
  if (holds(part, BINDING)) return "binding";
  if (holds(part, ADVISING)) return "advising";
  return holds(part, PERMITTING) ? "permitting" : "plain";
}

/** A plain order binds, so "Always sign" may become "Sign". */
const WEAKER: Record<Force, readonly Force[]> = {
  binding: ["advising", "permitting"],
  advising: ["permitting"],
  plain: ["permitting"],
  permitting: [],
};

export function forceChanges(before: Statement, after: Statement): Difference[] {
  return before.parts.flatMap((part): Difference[] => {
    const twin = part.role === "order" ? counterpartOf(part, after) : undefined;
    if (!twin || twin.prose === part.prose) return [];
    const force = forceOf(part, before);
    if (!WEAKER[force].includes(forceOf(twin, after))) return [];
    // In "It may be published; if so, never retag it" the order stands in another part.
    const isKept = (other: Part): boolean =>
      forceOf(other, after) === "binding" &&
      other.content.length === 1 &&
      other.content[0]?.key === part.content[0]?.key &&
      shareIn(other.content, twin.content) === 0;
    if (after.parts.some(isKept)) return [];
    // "Avoid" is softer than "never", but writers use the two alike.
    const isSure = !holds(twin, AVOIDING);
    // Among other new words, "can" or "optional" may be about something else.
    const isClose = shareIn(twin.content, part.content) >= 0.6;
    return force === "binding" || isClose ? [{ signal: "force", isSure }] : [];
  });
}
