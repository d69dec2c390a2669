/** How far a negation, or an "unless", reaches in a sentence. Offsets are into the sentence's `text`. */
import type { Sentence } from "./sentences.js";
import { spanOfMatch, type Span } from "./span.js";

const NEGATION = /(?<![\w-])(?:not|cannot|never|no|without|neither|nor)(?![\w-])|n['’]t\b/gi;
const FIXED_PHRASE = /^(?:not (?:only|just)\b.*\bbut\b|no (?:matter|(?:later|earlier|more|less|fewer) than)\b)/i;
const STOP = /[()]|[;—]|:(?=\s|$)|\s(?:–|--?|->|→)\s|,\s+and\b|\b(?:but|then)\b/gi;
const OPENER = /^[^\p{L}\uE000]*(?:(?:and|but|or|so|only|even|then|otherwise),?\s+)*(?:if|when|whenever|unless|where|while|once|until|because|since|without|with|except|on|after|before|for)\b(?! no (?:account|reason|condition)\b)/iu;
const SUBORDINATE = /\b(?:if|when|whenever|unless|where|that|which|who|whose)\b/i;

export const hasNegation = (prose: string): boolean => negationsIn(prose).length > 0;

/** The negating words themselves. */
export function negationsIn(prose: string): Span[] {
  return Array.from(prose.matchAll(NEGATION), (match) => spanOfMatch(match)).filter(
    ({ start }) => !FIXED_PHRASE.test(prose.slice(start, start + 200)) && !/\bwhether or $/i.test(prose.slice(Math.max(0, start - 12), start)),
  );
}

/** Where the clause that holds `from` stops. A stop inside an aside in brackets belongs to the aside. */
function nextStop(prose: string, from: number): number {
  let depth = 0;
  STOP.lastIndex = from;
  for (let stop; (stop = STOP.exec(prose)); ) {
    if (stop[0] === "(") depth++;
    else if (depth === 0) return stop.index;
    else if (stop[0] === ")") depth--;
  }
  return prose.length;
}

function clauseStart(prose: string, at: number): number {
  const from = Math.max(0, at - 2000);
  const outer: number[] = [];
  let start = from;
  for (const stop of prose.slice(from, at).matchAll(new RegExp(STOP))) {
    if (stop[0] === "(") outer.push(start);
    start = stop[0] === ")" ? (outer.pop() ?? start) : from + stop.index + stop[0].length;
  }
  return start;
}

/** The comma that closes an opening clause. In "If it is not a, b, or c, stop" that is the one after the list. */
function closingComma(prose: string, start: number, stop: number): number {
  const clause = prose.slice(start, stop).replace(/\([^()]*\)|(?<=\d),(?=\d)/g, (aside) => " ".repeat(aside.length));
  const parts = clause.split(",");
  const lastItem = parts.findIndex((part, i) => i > 0 && i < parts.length - 1 && /^\s*or\b|^\s*\S+ or \S+$/i.test(part));
  const isList = lastItem > 0 && parts.slice(1, lastItem).every((part) => part.trim().split(/\s+/).length <= 3);
  return start + parts.slice(0, isList ? lastItem + 1 : 1).join(",").length;
}

function reach(prose: string, word: Span): Span & { opening: boolean } {
  const start = clauseStart(prose, word.start);
  const stop = nextStop(prose, word.end);
  const comma = OPENER.test(prose.slice(start, stop)) ? closingComma(prose, start, stop) : -1;
  return comma > word.start ? { start: word.end, end: comma, opening: true } : { start: word.end, end: stop, opening: false };
}

/** Whether a lead-in such as "Do not:" negates the items below it. "Reject a reply that does not hold:" does not. */
function negatesItems({ prose, leadIn, first }: Sentence): boolean {
  const colon = prose.length - 1;
  const closes = negationsIn(prose).some((word) => {
    const { end, opening } = reach(prose, word);
    if (opening || end < colon) return false;
    const clause = prose.slice(clauseStart(prose, word.start), word.start).split(",").at(-1)!;
    const isAside = /^without$/i.test(prose.slice(word.start, word.end)) && word.end < colon;
    return !isAside && (!SUBORDINATE.test(clause) || /\b(?:must|should|may|shall) $/i.test(clause));
  });
  return closes || (first && leadIn !== undefined && negatesItems(leadIn) && nextStop(prose, 0) >= colon);
}

export function negatedSpans(sentence: Sentence): Span[] {
  const { prose, leadIn, first } = sentence;
  const spans: Span[] = negationsIn(prose).map((word) => reach(prose, word));
  if (first && leadIn && negatesItems(leadIn)) spans.push({ start: 0, end: nextStop(prose, 0) });
  return spans;
}

const covers = (spans: readonly Span[], offset: number): boolean => spans.some(({ start, end }) => start <= offset && offset < end);

export const isNegated = (sentence: Sentence, offset: number): boolean => covers(negatedSpans(sentence), offset);

/** Whether the words at `offset` follow "unless" or "except", and so state when a rule does not apply. */
export function isException({ prose, leadIn }: Sentence, offset: number): boolean {
  if (leadIn && isException(leadIn, leadIn.prose.length - 1)) return true;
  const spans = Array.from(prose.matchAll(/\b(?:unless|except)\b/gi), (match) => {
    const word = spanOfMatch(match);
    const { end, opening } = reach(prose, word);
    if (opening && end < nextStop(prose, word.end)) return { start: word.end, end };
    const rest = prose.slice(word.end).search(prose[word.start - 1] === "(" ? /\)|$/ : /;|$/);
    return { start: word.end, end: word.end + rest };
  });
  return covers(spans, offset);
}
