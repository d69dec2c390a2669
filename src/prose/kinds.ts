/** Tells the sentences that are rules from plain prose. */
import { anyOf, sequence } from "../text/regex.js";
import { isGuard } from "./guards.js";
import { withPlainMarks } from "./clauses.js";
import type { Sentence } from "./sentence.js";
import type { SentenceKind } from "./signals.js";
import { anyWord, WORD_END, WORD_START } from "./tokens.js";
import {
  CONDITIONALS,
  CONSTRAINING_VERBS,
  CONSTRAINING_WORDS,
  LIMITING_WORDS,
} from "./vocabulary.js";

const CLAUSE_START = /(?:^\W*|[,;:—→(] ?|\b(?:and|then) )/.source;
const CONSTRAINT = sequence(
  [
    anyOf(
      `${WORD_START.source}${anyWord(CONSTRAINING_WORDS)}`,
      /[a-z]n't/,
      `${CLAUSE_START}${anyWord(CONSTRAINING_VERBS, CONDITIONALS)}`,
    ),
    WORD_END,
  ],
  "i",
);
/** "under 2 minutes", "≤ 30" */
const BOUND = /(?:[<>≤≥]=?|\b(?:under|within|over|than|below|above)) ?\d/i;

const LIMITING = sequence([WORD_START, anyWord(LIMITING_WORDS), WORD_END], "i");

/** A question, but not an order that quotes one: `Ask first: "Go on?"` */
const QUESTION = /^[^:]*\?\W*$/;

export const constrains = (prose: string): boolean =>
  CONSTRAINT.test(withPlainMarks(prose)) || BOUND.test(prose);

/** What is quoted, such as a line of a sample talk, is no order to the reader. */
const withoutQuoted = (prose: string): string => prose.replace(/"[^"]*"|“[^”]*”/g, '""');

export function kindOfSentence(sentence: Sentence): SentenceKind {
  if (isGuard(sentence)) return "guard";
  if (QUESTION.test(sentence.prose)) return "prose";
  // An item finishes the sentence that its lead-in starts, where that says when it applies.
  const leadIn = sentence.first ? (sentence.leadIn?.prose ?? "") : "";
  return constrains(withoutQuoted(sentence.prose)) || LIMITING.test(leadIn)
    ? "constraint"
    : "prose";
}
