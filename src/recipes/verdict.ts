/** The third cue: whether accepting or rejecting the value hangs on the result. */
import { isNegated } from "../document/negation.js";
import type { Sentence } from "../document/sentences.js";
import { CHECKS, OUTCOMES, REFUSALS, TRANSFORMS, VALIDITY } from "./vocabulary.js";
import { anyOf, has, matches, words } from "./words.js";

const CHECK = words(anyOf(CHECKS));
const REFUSAL = words(anyOf(REFUSALS));
const VALID = words(anyOf(VALIDITY));
const OUTCOME = words(anyOf(OUTCOMES));
const TRANSFORM = words(anyOf(TRANSFORMS));
const VALIDATION = words("validat(?:e|ing|ion)|verif(?:y|ying|ication)|acceptance|guard|gate|sanity|integrity|check(?:s|ing)?");
const LOOKS_FOR_FLAG = /\b(?:contains?|has|includes?|for) (?:the |an? )?--\w/;
/** Commands whose only result is a yes or a no. */
const TEST_ONLY = /\bjq (?:-\w+ )*(?:empty|-e)\b|\btest-json\b|--noout\b|\|\| *(?:\{|exit\b)|\b(?:validate|is_valid|fullmatch)\b|\bgrep (?:-\w+ )*-\w*q\w* (?:-\w+ )*['"]\^/i;

export const isTestOnly = (command: string): boolean => TEST_ONLY.test(command);

export const judges = (text: string): boolean => [CHECK, REFUSAL, VALID, OUTCOME].some((pattern) => has(text, pattern));

export const announcesCheck = (text: string): boolean => has(text, VALIDATION) || has(text, VALID);

export const refuses = (text: string): boolean => has(text, REFUSAL) || has(text, VALID);

export function statesVerdict(sentence: Sentence): boolean {
  const { prose } = sentence;
  return matches(prose, CHECK).some(({ start }) => !isNegated(sentence, start)) || refuses(prose) || has(prose, OUTCOME);
}

/** Whether the mechanism is there to change or cut a value. A check or a refusal that is ordered as well outweighs that. */
export function onlyTransforms(sentence: Sentence, mechanismStart: number): boolean {
  const { prose } = sentence;
  const start = prose.lastIndexOf(";", mechanismStart) + 1;
  const clause = prose.slice(start).split(";", 1)[0]!;
  if (LOOKS_FOR_FLAG.test(sentence.text) && !refuses(prose)) return true;
  const purpose = matches(clause, TRANSFORM)[0];
  if (!purpose) return false;
  const orders = [...matches(clause, CHECK), ...matches(clause, REFUSAL)].filter((word) => !isNegated(sentence, start + word.start) && !/ed$/.test(word.text));
  const apart = (from: number, to: number): number => Math.abs(start + from - to);
  return !orders.some((word) => word.start > purpose.start || apart(purpose.start, mechanismStart) > apart(word.start, mechanismStart) || /\b(?:before|then)\b/.test(clause.slice(word.end, purpose.start)));
}
