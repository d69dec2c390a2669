/** The third cue: whether accepting or rejecting the value hangs on the result. */
import { isNegated } from "../prose/negation.js";
import type { Sentence } from "../prose/sentences.js";
import { CHECKS, OUTCOMES, REFUSALS, TRANSFORMS, VALIDITY } from "./vocabulary.js";
import { anyOf, has, matches, words } from "./words.js";

const CHECK = words(anyOf(CHECKS));
const REFUSAL = words(anyOf(REFUSALS));
const VALID = words(anyOf(VALIDITY));
const OUTCOME = words(anyOf(OUTCOMES));
const TRANSFORM = words(anyOf(TRANSFORMS));
const VALIDATION = words(
  "validat(?:e|ing|ion)|verif(?:y|ying|ication)|acceptance|guard|gate|sanity|integrity|check(?:s|ing)?",
);
const ON_RESULT = words("only (?:if|when|on)|unless");
const LOOKS_FOR_FLAG = /\b(?:contains?|has|includes?|for) (?:the |an? )?--\w/;
/** Commands whose only result is a yes or a no. */
const TEST_ONLY =
  /\bjq (?:-\w+ )*(?:empty|-e)\b|\btest-json\b|--noout\b|\|\| *(?:\{|exit\b)|\b(?:validate|is_valid|fullmatch)\b|\bgrep (?:-\w+ )*-\w*q\w* (?:-\w+ )*['"]\^/i;

/** A clause hung on a result, whatever is then done: "and draw nothing unless", "`None` means", "treat any difference as". */
const CONSEQUENCE = words(
  String.raw`otherwise|or else|only (?:\w+ ){0,4}(?:if|when|after|once|on)|unless|until|(?:if|when|where|should) (?:it|that|this|they|not|so|there|nothing|the (?:\w+ )?(?:result|output|command|call|check|exit|two|count|status))|means|(?:treat|consider|count)(?:s|ed)? (?:\w+ ){0,5}as|(?:anything|everything) else|other than|(?:is|are|returns?|prints?|for which it['’]s) (?:false|true|none|null|empty)|no output|empty output`,
);

export const hangsOnResult = (text: string): boolean => has(text, CONSEQUENCE);

/** An unknown command could be doing anything, so it must be ordered as a check or have the value turned away on its result. */
export function isRunAsTest(sentence: Sentence, next: string, commandEnd = 0): boolean {
  const both = `${sentence.prose} ${next}`;
  const isCheck = matches(sentence.prose, CHECK).some(({ start }) => !isNegated(sentence, start));
  const signs = [
    isCheck,
    has(both, VALID),
    has(both, REFUSAL),
    has(both, OUTCOME),
    hangsOnResult(both.slice(commandEnd)) || /\b(?:unless|until|only)\b/i.test(both),
  ];
  return signs.filter(Boolean).length >= 2;
}

export const isTestOnly = (command: string): boolean => TEST_ONLY.test(command);

export const judges = (text: string): boolean =>
  [CHECK, REFUSAL, VALID, OUTCOME].some((pattern) => has(text, pattern));

export const announcesCheck = (text: string): boolean => has(text, VALIDATION) || has(text, VALID);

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
