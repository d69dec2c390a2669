/** Guard sentences: the ones that forbid or demand something. */
import type { Document } from "../document/document.js";
import { spanOfMatch, type Span } from "../text/span.js";
import { sentencesIn, type Sentence } from "./sentences.js";

const GUARD_WORD = /(?<![\w-])(?:never|must(?:n['’]t)?|always|do\s+not|don['’]t)(?![\w-])/gi;
/** The verb as an order: at the start of a clause, or after a word that leads to one. "A stop condition" is no order. */
const ORDER =
  /(?<=(?:^|[,;:(—–→>-]|\b(?:and|or|then|otherwise|else|should|shall|please|just|immediately|so|instead|to|you))[^\w\uE000]{0,6})(?<!\w-)(?:stop|reject|refuse)(?![\w-])(?!\s+(?:conditions?|reasons?|rules?|words?|signals?|hooks?|criteria|class(?:es)?|is|was)\b)/gi;
const GOVERNS_LIST = /\b(?:never|must|always|not|don['’]t|stop|reject|refuse)(?: \w+){0,5}:$/i;

/** The words that make a sentence a guard. */
export function guardWords(prose: string): Span[] {
  return [
    ...prose.matchAll(GUARD_WORD),
    ...(/stop|reject|refuse/i.test(prose) ? prose.matchAll(ORDER) : []),
  ].map((match) => spanOfMatch(match));
}

/** An item under a lead-in such as "Never:" finishes that sentence, and so is a guard too. */
function isGuard({ prose, leadIn, first }: Sentence): boolean {
  return (
    guardWords(prose).length > 0 ||
    (first &&
      leadIn !== undefined &&
      GOVERNS_LIST.test(leadIn.prose) &&
      guardWords(leadIn.prose).length > 0)
  );
}

export const guardsOf = (document: Document): Sentence[] => sentencesIn(document).filter(isGuard);
