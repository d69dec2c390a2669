/** Guard sentences: the ones that forbid or demand something. */
import { anyOf, sequence } from "../text/regex.js";
import { spanOfMatch, type Span } from "../text/span.js";
import { hasForeignGuardWord, isListedBan } from "./languages/patterns.js";
import type { Sentence } from "./sentence.js";
import { anyWord, WORD_END, WORD_START } from "./tokens.js";
import {
  AFTER_A_NOUN,
  BEFORE_AN_ORDER,
  GUARD_WORDS,
  LIST_GUARD_WORDS,
  STOPPING_VERBS,
} from "./vocabulary.js";

const ANY_GUARD_WORD = anyWord(GUARD_WORDS).replaceAll(" ", "\\s+");
const GUARD_WORD = sequence([WORD_START, ANY_GUARD_WORD, WORD_END], "gi");
const STOPPING_VERB = sequence([anyWord(STOPPING_VERBS)], "i");

const CLAUSE_START = anyOf(/^/, /[,;:(—–→>-]/, `\\b${anyWord(BEFORE_AN_ORDER)}`);
const SHORT_GAP = /[^\w\uE000]{0,6}/.source;
/** The verb as an order, as in "If it fails, stop". "A stop condition" is no order. */
const ORDER = sequence(
  [
    `(?<=${CLAUSE_START}${SHORT_GAP})`,
    /(?<!\w-)/,
    // "Decide whether to wait or stop" names a choice.
    `(?=${STOPPING_VERB.source})(?<!\\bwhether to [^.;:]{1,60}\\bor )`,
    STOPPING_VERB,
    WORD_END,
    `(?!\\s+${anyWord(AFTER_A_NOUN)}\\b)`,
  ],
  "gi",
);
/** "Never do any of these:" */
const GOVERNS_LIST = sequence(
  [/\b/, anyWord(LIST_GUARD_WORDS, STOPPING_VERBS), /(?: \w+){0,5}:$/],
  "i",
);

/** "Never", "❌ Don't", "Must not" */
const GUARD_LABEL = sequence([/^\W*/, anyOf(ANY_GUARD_WORD, /must\s+not|don['’]?ts/), /\W*$/], "i");
export const isGuardLabel = (text: string): boolean => GUARD_LABEL.test(text);

/** Whether a heading or a column's title forbids what stands under it: "What not to do", "Don't". */
export const isBanTitle = (title: string): boolean =>
  title.length < 100 && isListedBan(title.replace(/(?<=\S)\s*[(（].*[)）]\W*$/, ""));

/** The English words that make a sentence a guard. */
export function guardWords(prose: string): Span[] {
  return [
    ...prose.matchAll(GUARD_WORD),
    ...(STOPPING_VERB.test(prose) ? prose.matchAll(ORDER) : []),
  ].map((match) => spanOfMatch(match));
}

/** In any language. */
export const hasGuardWord = (prose: string): boolean =>
  guardWords(prose).length > 0 || hasForeignGuardWord(prose);

/** An item under a lead-in such as "Never:" or `## Never` finishes that sentence, and so is a guard too. */
function isEnglishGuard({ prose, leadIn, leadInKind, first }: Sentence): boolean {
  if (guardWords(prose).length > 0) return true;
  if (!first || !leadIn) return false;
  if (leadInKind === "label") return true;
  return GOVERNS_LIST.test(leadIn.prose) && guardWords(leadIn.prose).length > 0;
}

const saysForeignGuard = ({ prose, leadIn, first }: Sentence): boolean =>
  hasForeignGuardWord(prose) || (first && !!leadIn && hasForeignGuardWord(leadIn.prose));

export const isGuard = (sentence: Sentence): boolean =>
  isEnglishGuard(sentence) || saysForeignGuard(sentence);

/** A guard with no English guard word, of which the signals can say nothing. */
export const isForeignGuard = (sentence: Sentence): boolean =>
  !isEnglishGuard(sentence) && saysForeignGuard(sentence);
