/** Whether accepting or rejecting the value hangs on the result. */
import { isNegated } from "../negation.js";
import type { Sentence } from "../sentence.js";
import { CHECKS, OUTCOMES, REFUSALS, TRANSFORMS, VALIDATIONS, VALIDITY } from "./vocabulary.js";
import { anyOf, has, matches, words } from "./search.js";

const CHECK = words(anyOf(CHECKS));
const REFUSAL = words(anyOf(REFUSALS));
const VALID = words(anyOf(VALIDITY));
const OUTCOME = words(anyOf(OUTCOMES));
const TRANSFORM = words(anyOf(TRANSFORMS));
const VALIDATION = words(anyOf(VALIDATIONS));
const ON_RESULT = words("only (?:if|when|on)|unless");
const LOOKS_FOR_FLAG = /\b(?:contains?|has|includes?|for) (?:the |an? )?--\w/;
/** Commands whose only result is a yes or a no. */
const TESTS = [
  /\bjq (?:-\w+ )*(?:empty|-e)\b|\btest-json\b|--noout\b/i,
  /\|\| *(?:\{|exit\b)|\b(?:validate|is_valid|fullmatch)\b/i,
  /\bgrep (?:-\w+ )*-\w*q\w* (?:-\w+ )*['"]\^/i,
];

export const isTestOnly = (command: string): boolean => TESTS.some((test) => test.test(command));

/** Whether some code has a message about a bad value. */
export const complains = (code: string): boolean =>
  /\b(?:invalid|malformed|reject\w*|bad|usage)\b|\berror:/i.test(code);

export const judges = (text: string): boolean =>
  [CHECK, REFUSAL, VALID, OUTCOME].some((pattern) => has(text, pattern));

export const announcesCheck = (text: string): boolean => has(text, VALIDATION);

export const refuses = (text: string): boolean => has(text, REFUSAL) || has(text, VALID);

export function statesVerdict(sentence: Sentence): boolean {
  const { prose } = sentence;
  return (
    matches(prose, CHECK).some(({ start }) => !isNegated(sentence, start)) ||
    refuses(prose) ||
    has(prose, OUTCOME)
  );
}

/** Whether the mechanism is there to change or cut a value. A check or a refusal that is ordered as well outweighs that. */
export function onlyTransforms(sentence: Sentence, mechanismStart: number): boolean {
  const { prose } = sentence;
  const start = prose.lastIndexOf(";", mechanismStart) + 1;
  const clause = prose.slice(start).split(";", 1)[0]!;
  if (LOOKS_FOR_FLAG.test(sentence.text) && !refuses(prose)) return true;
  if (/\bjq (?:-\w+ )*(?:empty|-e)\b/.test(sentence.text)) return false;
  const purpose = matches(clause, TRANSFORM).find(
    (word) => !isNegated(sentence, start + word.start) || /verbatim|unchanged/.test(word.text),
  );
  // "If it fails, merge nothing" names what hangs on the result, and not the purpose of the command.
  if (
    !purpose ||
    (purpose.start + start > mechanismStart && has(clause.slice(mechanismStart - start), ON_RESULT))
  )
    return false;
  const orders = [...matches(clause, CHECK), ...matches(clause, REFUSAL)].filter(
    (word) => !isNegated(sentence, start + word.start) && !/ed$/.test(word.text),
  );
  const apart = (from: number, to: number): number => Math.abs(start + from - to);
  return !orders.some(
    (word) =>
      word.start > purpose.start ||
      apart(purpose.start, mechanismStart) > apart(word.start, mechanismStart) ||
      /\b(?:before|then)\b/.test(clause.slice(word.end, purpose.start)),
  );
}
