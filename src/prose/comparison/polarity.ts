/** The signals `negation` and `force`: whether an order points the same way, and binds as hard. */
import { negatingWordsIn, stanceIn, type Stance } from "../negation.js";
import * as english from "../vocabulary.js";
import { areOpposites } from "./lexicon.js";
import { counterpartOf, neighboursOf, shareIn, type Difference } from "./overlap.js";
import { countIn, isGuard, phrase, type Part, type Statement, type Word } from "./statement.js";

const RESTRICTION = phrase(english.RESTRICTING_WORDS, english.FORBIDDING_WORDS);
const REVOKING = phrase(english.REVOKING_WORDS);
const AVOIDING = phrase(english.AVOIDING_VERBS);
const BINDING = phrase(english.BINDING_WORDS);
const ADVISING = phrase(english.ADVISING_WORDS);
export const PERMITTING = phrase(english.PERMITTING_WORDS);

const holds = (part: Part | Statement, words: RegExp): boolean => countIn(part, words) > 0;
const stanceOf = (word: Word, { prose }: Statement): Stance => stanceIn(prose, word.start);

/** The words that a negation in the part governs. */
const negatedIn = (part: Part, statement: Statement): Word[] =>
  negatingWordsIn(part.prose).length === 0
    ? []
    : part.content.filter((word) => stanceOf(word, statement) === "negated");

/** The counterpart of an order, unless its action went to another part. */
function twinOf(part: Part, action: Word | undefined, other: Statement): Part | undefined {
  const twin = counterpartOf(part, other);
  const own = action ? [action] : [];
  return twin && shareIn(own, twin.content) < shareIn(own, other.content) ? undefined : twin;
}

/** Whether something that `one` negates is ordered or stated in `other`. */
function dropsNegation(part: Part, one: Statement, other: Statement): boolean {
  const negated = negatedIn(part, one);
  const [action] = negated;
  if (!action) return false;
  const twin = twinOf(part, action, other) ?? twinOf({ ...part, content: negated }, action, other);
  if (!twin) return false;
  // "Do not accept it" is "reject it", and "do not push unless asked" is "push only when asked".
  if (twin.words.some(({ text }) => areOpposites(action.text, text))) return false;
  if (holds(twin, RESTRICTION) && !holds(part, RESTRICTION)) return false;
  // The same order may have stood beside the negation all along: "Use tabs, do not use spaces".
  const rival = counterpartOf(twin, one);
  if (rival && rival !== part && negatedIn(rival, one).length === 0) return false;
  const stillNegated = other.parts.flatMap((each) => negatedIn(each, other));
  const [kept] = negated.flatMap(({ key }) => twin.content.filter((word) => word.key === key));
  return !!kept && stanceOf(kept, other) === "ordered" && shareIn(negated, stillNegated) < 0.5;
}

/** The words that `other` does not have between the same neighbours. */
function displaced(one: Statement, other: Statement): { word: Word; around: unknown[] }[] {
  const places = new Set(
    other.words.map((word) => `${word.key} ${neighboursOf(word, other.content)}`),
  );
  return one.words
    .map((word) => ({ word, around: neighboursOf(word, one.content) }))
    .filter(({ word, around }) => !places.has(`${word.key} ${around}`));
}

/** "Reject it" became "accept it", but not "do not accept it". */
function turnsOpposite(before: Statement, after: Statement): boolean {
  const gained = displaced(after, before);
  return displaced(before, after).some(({ word, around }) =>
    gained.some(
      (next) =>
        String(around) === String(next.around) &&
        areOpposites(word.text, next.word.text) &&
        stanceOf(word, before) === stanceOf(next.word, after),
    ),
  );
}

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
  const likeness = shareIn(before.content, after.content);
  const drops = (one: Statement, other: Statement): Difference[] =>
    one.parts.flatMap((part) => {
      if (part.role === "remark" || !dropsNegation(part, one, other)) return [];
      const isSure = shareIn(part.content, other.content) >= 0.6;
      // In a rewrite, a "no" or "without" comes and goes with the turn of phrase.
      return isGuard(part) || (isSure && likeness >= 0.7) ? { signal: "negation", isSure } : [];
    });
  if (turnsOpposite(before, after) || isRevoked(before, after))
    return [{ signal: "negation", isSure: true }];
  return [...drops(before, after), ...drops(after, before)];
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
    const twin = part.role === "order" ? twinOf(part, part.content[0], after) : undefined;
    if (!twin || twin.prose === part.prose) return [];
    const force = forceOf(part, before);
    if (!WEAKER[force].includes(forceOf(twin, after))) return [];
    // Among other new words, "can" or "optional" may be about something else.
    if (force !== "binding" && shareIn(twin.content, part.content) < 0.6) return [];
    // "Avoid" is softer than "never", but writers use the two alike.
    return [{ signal: "force", isSure: !holds(twin, AVOIDING) }];
  });
}
