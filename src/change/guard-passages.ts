/** Every place in which a skill can state a rule: its sentences, headings and lines of code. */
import type { Document } from "../document/document.js";
import { negatedSpans } from "../prose/negation.js";
import { sentencesOf, splitBlock, type Sentence } from "../prose/sentences.js";
import { anyWord, tokensOf } from "../prose/tokens.js";
import { FORBIDDING_WORDS } from "../prose/vocabulary.js";
import { sequence } from "../text/regex.js";

export interface Passage {
  readonly document: Document;
  readonly sentence: Sentence;
  /** Whether the lead-in of its list forbids what it names. */
  readonly forbidden: boolean;
  /** Equal for passages that differ only in case, punctuation, markup or wrapping. */
  readonly key: string;
}

const FORBIDDING = sequence([/\b/, anyWord(FORBIDDING_WORDS), /\b/], "i");

export const forbids = (text: string): boolean => FORBIDDING.test(text);

function isForbidden({ first, leadIn }: Sentence): boolean {
  if (!first || !leadIn) return false;
  return forbids(leadIn.prose) || negatedSpans({ prose: "", first, leadIn }).length > 0;
}

export function passageOf(document: Document, sentence: Sentence): Passage {
  const forbidden = isForbidden(sentence);
  return {
    document,
    sentence,
    forbidden,
    key: `${forbidden ? "-" : "+"}${tokensOf(sentence.text).join(" ")}`,
  };
}

export function passagesOf(document: Document): Passage[] {
  return document.outline.blocks
    .flatMap((block) =>
      block.kind === "code" || block.kind === "heading"
        ? splitBlock(block, document.reading, [], undefined)
        : sentencesOf(document, block),
    )
    .map((sentence) => passageOf(document, sentence));
}
