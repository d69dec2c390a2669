/** How far a negation, or an "unless", reaches in a sentence. Offsets are into the sentence's `text`. */
import { spanOfMatch, type Span } from "../text/span.js";
import type { Sentence } from "./sentences.js";

const NEGATION = /(?<![\w-])(?:not|cannot|never|no|without|neither|nor)(?![\w-])|n['’]t\b/gi;
const FIXED_PHRASE =
  /^(?:not (?:only|just)\b.*\bbut\b|no (?:matter|(?:later|earlier|more|less|fewer) than)\b)/i;
const STOP = /[()]|[;—]|:(?=\s|$)|\s(?:–|--?|->|→)\s|,\s+and\b|\b(?:but|then)\b/gi;
const CONDITIONAL = /\b(?:if|when|whenever|unless)\b/gi;
const OPENER =
  /^[^a-z\uE000]*(?:(?:and|but|or|so|only|even|then|otherwise|however|first|next|also),?\s+)*(where|while|once|until|because|since|without|with|except|on|after|before|for)\b(?! no (?:account|reason|condition)\b)/i;
const PREPOSITION = /^(?:without|with|on|after|before|for)$/i;
const FINITE =
  "(?:is|are|was|were|has|does|did|can|cannot|exists?|fails?|arrives?|returns|contains|holds)(?:n['’]t)?";
const STARTS_WITH_VERB = new RegExp(
  `^\\s*(?:(?:but|and|or|yet) (?:${FINITE}|not|no)|${FINITE})\\b`,
  "i",
);
const ENDS_A_CLAUSE = new RegExp(
  `\\b${FINITE}\\b(?:(?!\\b(?:and|but|or|that|which|you|they|we)\\b).)*$`,
  "i",
);
const RELATIVE = /\b(?:where|that|which|who|whose)\b/i;

export const hasNegation = (prose: string): boolean => negationsIn(prose).length > 0;

/** The negating words themselves. */
export function negationsIn(prose: string): Span[] {
  return Array.from(prose.matchAll(NEGATION), (match) => spanOfMatch(match)).filter(
    ({ start }) =>
      !FIXED_PHRASE.test(prose.slice(start, start + 200)) &&
      !/\bwhether or $/i.test(prose.slice(Math.max(0, start - 12), start)),
  );
}

const isInBrackets = (prose: string, at: number): boolean =>
  prose.lastIndexOf("(", at) > prose.lastIndexOf(")", at - 1) ||
  /\([^()]*(?:\([^()]*\)[^()]*)+$/.test(prose.slice(Math.max(0, at - 400), at));

/** Where the clause that holds `from` stops. A stop inside an aside in brackets belongs to the aside. */
function nextStop(prose: string, from: number): number {
  let depth = 0;
  STOP.lastIndex = from;
  for (let stop; (stop = STOP.exec(prose));) {
    if (stop[0] === "(") depth++;
    else if (stop[0] === ")" && depth > 0) depth--;
    else if (depth === 0 && (stop[0] !== ")" || isInBrackets(prose, stop.index))) return stop.index;
  }
  return prose.length;
}

/** Blanks what holds commas that end no clause: asides in brackets, and numbers. */
const withoutAsides = (text: string): string =>
  text.replace(/\([^()]*\)|(?<=\d),(?=\d)/g, (aside) => " ".repeat(aside.length));

/** The text before `at`, back to the last strong punctuation. */
const clauseBefore = (prose: string, at: number): string =>
  withoutAsides(prose.slice(Math.max(0, at - 1000), at))
    .split(/[;—(]|:\s|\s(?:–|--?)\s|\bthen\b/)
    .at(-1)!;

/** Whether a word is inside a clause that "if", "when" or the like opens, and not in the main clause after it. */
function isInOpeningClause(prose: string, word: Span): boolean {
  const before = clauseBefore(prose, word.start);
  const clause = before + prose.slice(word.start, word.end);
  const conditional = [...clause.matchAll(CONDITIONAL)].at(-1);
  const opener = conditional ?? OPENER.exec(clause);
  if (!opener) return false;
  const parts = clause.slice(opener.index + opener[0].length).split(",");
  // "If the reply, once trimmed, is not valid" goes on after its commas.
  if (parts.length > 1) return STARTS_WITH_VERB.test(parts.at(-1)!);
  // "When it is locked never edit" has only left its comma out.
  const command = /(?:\bnever|\bdo not|\bdon['’]t)$/i.exec(parts[0]!);
  const subject = command ? parts[0]!.slice(0, command.index) : "";
  if (!command || /\b(?:is|are|was|were|has|have|can|you|they|we) $/i.test(subject)) return true;
  return !(ENDS_A_CLAUSE.test(subject) || PREPOSITION.test(opener[1] ?? ""));
}

/** The comma that closes an opening clause. In "If it is not a, b, or c, stop" that is the one after the list. */
function closingComma(prose: string, from: number, stop: number): number {
  const parts = withoutAsides(prose.slice(from, stop)).split(",");
  if (parts[0]!.trim() === "" && parts.length > 3) return from + parts.slice(0, 3).join(",").length;
  const last = parts.findIndex((part, i) => i > 0 && /^\s*or\b|^\s*\S+ or \S+$/i.test(part));
  const isItem = (part: string): boolean =>
    part.trim().split(/\s+/).length <= 2 && !/\b(?:it|them|this|that)\b/i.test(part);
  const hasMainClause =
    !/^\s*(?:as|before|after|if|when|unless|with|without|depending|whichever)\b|^$/i.test(
      parts[last + 1] ?? "",
    );
  const isList = last > 0 && hasMainClause && parts.slice(1, last).every(isItem);
  return from + parts.slice(0, isList ? last + 1 : 1).join(",").length;
}

function reach(prose: string, word: Span): Span & { opening: boolean } {
  const stop = nextStop(prose, word.end);
  const opening = isInOpeningClause(prose, word);
  return { start: word.end, end: opening ? closingComma(prose, word.end, stop) : stop, opening };
}

/** Whether a lead-in such as "Do not:" negates the items below it. "Reject a reply that does not hold:" does not. */
function negatesItems({ prose, leadIn, first }: Sentence): boolean {
  const colon = prose.length - 1;
  const closes = negationsIn(prose).some((word) => {
    const { end, opening } = reach(prose, word);
    if (opening || end < colon) return false;
    const clause = clauseBefore(prose, word.start).split(",").at(-1)!;
    const isAside = /^without$/i.test(prose.slice(word.start, word.end)) && word.end < colon;
    return !isAside && (!RELATIVE.test(clause) || /\b(?:must|should|may|shall) $/i.test(clause));
  });
  return (
    closes || (first && leadIn !== undefined && negatesItems(leadIn) && nextStop(prose, 0) >= colon)
  );
}

export function negatedSpans({
  prose,
  leadIn,
  first,
}: Pick<Sentence, "prose" | "leadIn" | "first">): Span[] {
  const spans: Span[] = negationsIn(prose).map((word) => reach(prose, word));
  if (first && leadIn && negatesItems(leadIn)) spans.push({ start: 0, end: nextStop(prose, 0) });
  return spans;
}

/** No real negation reaches this far, and the bound keeps a sentence the size of a file from taking minutes. */
const MAX_REACH = 1500;

export function isNegated({ prose, leadIn, first }: Sentence, offset: number): boolean {
  const from = Math.max(0, offset - MAX_REACH);
  return covers(
    negatedSpans({
      prose: prose.slice(from, offset + MAX_REACH),
      leadIn,
      first: first && from === 0,
    }),
    offset - from,
  );
}

const covers = (spans: readonly Span[], offset: number): boolean =>
  spans.some(({ start, end }) => start <= offset && offset < end);

/** Whether the words at `offset` follow "unless" or "except", and so state when a rule does not apply. */
export function isException({ prose, leadIn }: Sentence, offset: number): boolean {
  if (leadIn && isException(leadIn, leadIn.prose.length - 1)) return true;
  const spans = Array.from(prose.matchAll(/\b(?:unless|except)\b/gi), (match) => {
    const word = spanOfMatch(match);
    const { end, opening } = reach(prose, word);
    const comesFirst = !/[a-z]/i.test(
      clauseBefore(prose, word.start).replace(/^\W*(?:and|but|however|so)\b/i, ""),
    );
    if (opening && comesFirst && end < nextStop(prose, word.end)) return { start: word.end, end };
    const rest = prose.slice(word.end).search(prose[word.start - 1] === "(" ? /\)|$/ : /;|$/);
    return { start: word.end, end: word.end + rest };
  });
  return covers(spans, offset);
}
