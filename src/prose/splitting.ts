/** Where one sentence ends and the next begins. */
import { allMatches, anyOf, sequence } from "../text/regex.js";
import type { Span } from "../text/span.js";
import { endsInForeignAbbreviation } from "./languages/patterns.js";
import { CODE } from "./masked.js";
import { anyWord } from "./tokens.js";
import { ABBREVIATIONS, CLOSING_ABBREVIATIONS, NUMBER_ABBREVIATIONS } from "./vocabulary.js";

const ENDING = /[.!?]+(?:["'“”‘’«»)\]]|\s»)*(?=\s|$)|[。！？]+(?:[」』）”’]|"(?=\s|$))*|\n/g;
// Unicode property classes cost milliseconds to compile, on every run, and these words are English.
const NO_LETTER_BEFORE = /(?:^|[^a-zÀ-ɏ.])/;
/** "U.S" */
const INITIALS = /(?:[a-z]\.)+[a-z]/;
const lastWord = (word: string): RegExp => sequence([NO_LETTER_BEFORE, word, /$/], "i");
const ABBREVIATION = lastWord(anyWord(ABBREVIATIONS));
const ABBREVIATION_OR_END = lastWord(anyOf(anyWord(CLOSING_ABBREVIATIONS), INITIALS));
const ABBREVIATION_BEFORE_NUMBER = lastWord(anyWord(NUMBER_ABBREVIATIONS));

function endsSentence(prose: string, from: number, ending: RegExpExecArray): boolean {
  if (!/^[.!?]/.test(ending[0])) return true;
  const before = prose.slice(Math.max(from, ending.index - 12), ending.index);
  const end = ending.index + ending[0].length;
  const next = /\S/.exec(prose.slice(end, end + 80))?.[0] ?? "";
  const continues = next !== "" && next === next.toLowerCase() && !/["“”]/.test(next);
  if (ending[0] !== ".")
    return !(continues && next !== CODE && /\.\.|["'“”‘’)\]]$/.test(ending[0]));
  if (ABBREVIATION.test(before)) return false;
  if (endsInForeignAbbreviation(before, prose.slice(Math.max(from, end - 200), end + 40)))
    return false;
  if (ABBREVIATION_OR_END.test(before)) return !continues;
  if (ABBREVIATION_BEFORE_NUMBER.test(before)) return !/\d/.test(next);
  return !(/^\s*\d{1,3}$/.test(before) && ending.index - from < 8);
}

/** The span of each sentence, without the white space around it. */
export function splitSentences(prose: string): Span[] {
  const parts: Span[] = [];
  let from = 0;
  const close = (to: number): void => {
    const part = prose.slice(from, to);
    const start = from + part.search(/\S|$/);
    if (start < to) parts.push({ start, end: from + part.trimEnd().length });
    from = to;
  };
  for (const ending of allMatches(prose, ENDING))
    if (endsSentence(prose, from, ending)) close(ending.index + ending[0].length);
  close(prose.length);
  return parts;
}
