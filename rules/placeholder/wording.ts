/** Tells a placeholder that was left in from one that is talked about. */
import { anyOf, sequence } from "../../src/text/regex.js";

/** "TODO:", "TODO(ann):" */
const TODO = /\bTODO[*_]*(?:\([\w@ -]{1,30}\))?:/;
/** "[insert name]", unless it is the text of a link */
const INSERT = /\[(?:insert|Insert|INSERT)\s[^[\]]{1,120}\](?![([])/;
export const PLACEHOLDER = sequence([anyOf(TODO, /\bTBD\b/, INSERT)], "g");

/** Far quicker than the search itself. */
export const mayHavePlaceholder = (text: string): boolean =>
  text.includes("TODO") || text.includes("TBD") || /\[insert/i.test(text);

const SAMPLE_WORD = anyOf(
  /templates?|examples?|samples?|output|format|skeleton/,
  /placeholders?|red flags?|anti-?patterns?/,
);
/** "Report template" */
const SAMPLE = sequence([/\b/, SAMPLE_WORD, /\b/], "i");

const TALK_WORD = anyOf(
  /placeholders?|markers?|FIXME|comments?/,
  /such as|e\.g|like|instead of/,
  /never|no|not|avoid|remove|replace/,
  /mark(?:ed)?|label(?:led|ed)?|says?|literal(?:ly)?|leave|scan|flag/,
);
/** "Never leave a" TODO */
const TALK = sequence([anyOf(sequence([/\b/, TALK_WORD, /\b/]), /n['’]t\b/)], "i");

export type PlaceholderKind = "todo" | "tbd" | "insert";

export function kindOfPlaceholder(text: string): PlaceholderKind {
  if (text.startsWith("[")) return "insert";
  return text === "TBD" ? "tbd" : "todo";
}

/** Whether the text announces what the model will write, where a blank is for the model to fill. */
export function announcesSample(text: string): boolean {
  return SAMPLE.test(text);
}

/** "Remove each of these:" */
export function introducesMentions(intro: string): boolean {
  return intro.endsWith(":") && (TALK.test(intro) || SAMPLE.test(intro));
}

export function endsInsideQuotes(text: string): boolean {
  return text.split('"').length % 2 === 0 || /“[^”]*$|‘[^’]*$|(?:^|[\s(])'[^']*$/.test(text);
}

/** Whether a noun must come next, as after "add a". */
export function expectsNoun(before: string): boolean {
  return /\b(?:a|an|any|each|every|the|no|or|and|as|with)\s*$/i.test(before);
}

/** Whether the words on either side of a placeholder leave it as a hole in the text. */
export function readsAsUnfilled(kind: PlaceholderKind, before: string, after: string): boolean {
  if (TALK.test(before)) return false;
  if (kind === "insert") return !/^ (?:placeholders?|markers?)\b/.test(after);

  const isToWrite = /\b(?:write|use|put|enter|find|search for):?\s*$/i.test(before);
  if (isToWrite) return false;
  const standsAlone = /^\W*$|[:(–—-]\s*$|\[$/.test(before);
  if (kind === "todo")
    return standsAlone && !/^\s*(?:(?:comments?|markers?|and|or)\b|[,/])/.test(after);

  const isValue = standsAlone || /\b(?:is|are|still)\s$/.test(before);
  const endsClause = /^\s*(?:[.)\]]|$|[:(–—-]\s?\w)/.test(after);
  const isCondition = /\b(?:if|when|any|that)\b/i.test(before);
  return isValue && endsClause && !isCondition;
}
