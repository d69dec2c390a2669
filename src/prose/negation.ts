/**
 * Whether a sentence orders, negates or waives the action at an offset. Each word of the grammar
 * governs a span. clauses.ts says how far one reaches.
 */
import { allMatches, anyOf, sequence } from "../text/regex.js";
import { byStart, spanOfMatch, type Span } from "../text/span.js";
import { clauseBefore, covers, MAX_REACH, nextStop, reach, withPlainMarks } from "./clauses.js";
import type { Sentence } from "./sentence.js";
import { anyWord, WORD_END, WORD_START } from "./tokens.js";
import * as english from "./vocabulary.js";

export type Stance = "ordered" | "negated" | "waived";

/** `cause` is the words that negate or waive, to quote in a message. */
export type Ruling =
  | { readonly stance: "ordered"; readonly cause?: undefined }
  | { readonly stance: "negated" | "waived"; readonly cause: string };

/** Some words, and the span that they govern. */
export interface Governor extends Span {
  readonly cause: string;
}

const phrase = (...parts: string[]): RegExp =>
  sequence([WORD_START, anyOf(...parts), WORD_END], "gi");
const ING = "[a-z-]+ing\\b";
const NOT = anyOf("not", "no longer", "never", "[a-z]+n't");
const NEEDED = anyWord(english.NEEDED);
/** "not", "don't really", "not always" */
const HEDGED_NOT = `${NOT}(?: ${anyOf("[a-z]+ly", anyWord(english.HEDGING_ADVERBS))})?`;
const NEEDLESS = anyOf(`${HEDGED_NOT} ${NEEDED}`, anyWord(english.NEEDLESS));

const NEGATING_WORD = sequence([WORD_START, anyWord(english.NEGATIONS), WORD_END]);
const NEGATION = sequence([anyOf(NEGATING_WORD, /n['’]t\b/)], "gi");

const NOT_ONLY = /not (?:only|just)\b.*\bbut\b/;
const NO_MORE_THAN = `no ${anyWord(english.COMPARATIVES)} than\\b`;
/** "Not only a but b", "no matter" and "no later than" negate nothing. */
const FIXED_PHRASE = sequence([/^/, anyOf(NOT_ONLY, /no matter\b/, NO_MORE_THAN)], "i");

const RELATIVE = sequence([/\b/, anyWord(english.RELATIVES), /\b/], "i");
const ENDS_IN_MODAL = sequence([/\b/, anyWord(english.MODALS), / $/], "i");
const EXCEPTION = sequence([/\b/, anyWord(english.EXCEPTIONS), /\b/], "gi");

/** "instead of", "stop rejecting", but not the purpose in "to avoid trouble". */
const REVERSER = phrase(
  anyWord(english.REPLACING_WORDS),
  `(?<!\\bto )${anyWord(english.AVOIDING_VERBS)}`,
  `${anyWord(english.AVOIDING_VERBS, english.CEASING_VERBS)}(?= ${ING})`,
);
const LAPSE = phrase(anyWord(english.LAPSES), "forget(?=:)");
/** "no need to", "don't have to", "not required to" */
const WAIVER_BEFORE = phrase(
  anyWord(english.WAIVERS),
  `${HEDGED_NOT} ${anyWord(english.NEEDING_VERBS)} to`,
  `${NEEDLESS} to`,
);
/** "is not required" */
const WAIVER_AFTER = phrase(`${NEEDLESS}(?! to\\b)`);
/** Every waiver has one of these. The two above take milliseconds to compile, and most rules waive nothing. */
const WAIVER_CUES = [
  english.WAIVERS,
  english.NEEDING_VERBS,
  english.NEEDED,
  english.NEEDLESS,
].flat();
const DISMISSAL = phrase(anyWord(english.DISMISSALS), "whether(?= [^,;]* or not\\b)");

const FORBIDDING_LABEL = anyWord(english.FORBIDDING_LABELS);
const INLINE_LABEL = sequence([/(?<=^\W*|[,;—] ?)/, FORBIDDING_LABEL, /(?= ?:)/], "gi");
const ONLY_A_LABEL = sequence([/^\W*/, `(${FORBIDDING_LABEL})`, /\W*$/], "i");
const OWN_ORDER = sequence([/\b/, anyWord(english.ORDERING_WORDS), /\b(?! of)/], "i");
const SUBORDINATOR = phrase(anyWord(english.CONDITIONALS, english.RELATIVES, ["because"]));
const PHRASE_END = sequence(
  [anyOf(`(?:,|\\band\\b)(?! (?:or |and )?${ING})`, `\\b${anyWord(english.PHRASE_ENDS)}\\b`)],
  "i",
);
const GERUND_FIRST = sequence([/^\W*/, ING], "i");
const ENDS_IN_BE = sequence([/\b/, anyWord(english.FORMS_OF_BE), / (?:[a-z]+ly |now )?$/], "i");
/** The subject in "Reject it, though this is not required" or "Reject it (optional)". */
const POINTS_BACK = /^\W*(?:(?:but|though|although) )?(?:it|this|that|doing so)?\W*$/i;
/** What may stand between a word and the colon of the list that it governs. */
const OPENS_LIST = /^(?: the following| these| any of these)?(?: [a-z]+ing)? ?:$/i;

export const hasNegation = (prose: string): boolean => negationsIn(prose).length > 0;

/** The negating words themselves. */
function negationsIn(prose: string): Span[] {
  return allMatches(prose, NEGATION)
    .map((match) => spanOfMatch(match))
    .filter(
      ({ start }) =>
        !FIXED_PHRASE.test(prose.slice(start, start + 200)) &&
        !/\bwhether or $/i.test(prose.slice(Math.max(0, start - 12), start)),
    );
}

/** Whether a lead-in such as "Do not:" negates the items below it. "Reject a reply that does not hold:" does not. */
function negatesItems({ prose, leadIn, first }: Sentence): boolean {
  const colon = prose.length - 1;
  const closes = negationsIn(prose).some((word) => {
    const { end, opening } = reach(prose, word);
    if (opening || end < colon) return false;
    const clause = clauseBefore(prose, word.start).split(",").at(-1) ?? "";
    const isAside = /^without$/i.test(prose.slice(word.start, word.end)) && word.end < colon;
    return !isAside && (!RELATIVE.test(clause) || ENDS_IN_MODAL.test(clause));
  });
  return (
    closes || (first && leadIn !== undefined && negatesItems(leadIn) && nextStop(prose, 0) >= colon)
  );
}

function governors(prose: string, words: RegExp, endOf: (word: Span) => number): Governor[] {
  return allMatches(prose, words).map((match) => {
    const word = spanOfMatch(match);
    return { start: word.end, end: endOf(word), cause: match[0] };
  });
}

/** A phrase is shorter than a clause: "Instead of repairing it, reject it" orders the rejection. */
function phraseEnd(prose: string, word: Span): number {
  const clause = prose.slice(word.end, nextStop(prose, word.end));
  const end = clause.search(PHRASE_END);
  return word.end + (end < 0 ? clause.length : end);
}

const reversersIn = (prose: string): Governor[] =>
  governors(prose, REVERSER, (word) => phraseEnd(prose, word));

/** The whole word, where `negationsIn` gives only its "n't". */
const wordAt = (prose: string, { start, end }: Span): string =>
  (/[a-z]*$/i.exec(prose.slice(Math.max(0, start - 8), start))?.[0] ?? "") +
  prose.slice(start, end);

/** What a waiver such as "is not required" speaks of: its subject, or what follows it as a label. */
function waivedBy(prose: string, word: Span): Span | undefined {
  const clause = clauseBefore(prose, word.start);
  const hasVerb = ENDS_IN_BE.test(clause) || /^(?:is|are)n't/i.test(prose.slice(word.start));
  const subject = clause.replace(ENDS_IN_BE, "");
  const lastPart = subject.split(",").at(-1) ?? "";
  const after = prose.slice(word.end);
  if (POINTS_BACK.test(lastPart) && /^ ?(?:[:).]|$)/.test(after))
    return after.startsWith(":") || !/\w/.test(prose.slice(0, word.start))
      ? { start: word.end, end: nextStop(prose, word.end + 1) }
      : { start: 0, end: word.start };
  if (!hasVerb) return undefined;
  const start = word.start - clause.length;
  const inner = allMatches(lastPart, SUBORDINATOR).at(-1);
  const innerEnd = inner ? inner.index + inner[0].length : 0;
  // "Rejecting JSON that is malformed is not required" has closed its inner clause.
  const isClosed = !inner || /\b(?:is|are|has|have|exists?)\b/.test(lastPart.slice(innerEnd));
  if (isClosed && GERUND_FIRST.test(subject)) return { start, end: word.start };
  const joined = /^.*\b(?:and|but)\b/i.exec(lastPart)?.[0].length ?? 0;
  const from = isClosed && GERUND_FIRST.test(lastPart) ? 0 : Math.max(innerEnd, joined);
  return { start: start + subject.length - lastPart.length + from, end: word.start };
}

function waiversIn(prose: string): Governor[] {
  const lower = prose.toLowerCase().replaceAll("’", "'");
  if (!WAIVER_CUES.some((cue) => lower.includes(cue))) return [];
  const after = allMatches(prose, WAIVER_AFTER).flatMap((match) => {
    const span = waivedBy(prose, spanOfMatch(match));
    return span ? [{ ...span, cause: match[0] }] : [];
  });
  return [...governors(prose, WAIVER_BEFORE, (word) => reach(prose, word).end), ...after];
}

/** What a lead-in or heading says holds for the sentence's first clause. */
const inherited = (prose: string, above: Ruling | undefined, stance: Stance): Governor[] =>
  above?.cause && above.stance === stance
    ? [{ start: 0, end: nextStop(prose, 0), cause: above.cause }]
    : [];

/** The negations that reach `offset` and that nothing undoes, in order. */
function negationsOver(prose: string, offset: number, above?: Ruling): Governor[] {
  const isHere = (span: Span): boolean => covers([span], offset);
  const negations = [
    ...inherited(prose, above, "negated"),
    ...governors(prose, INLINE_LABEL, (word) => nextStop(prose, prose.indexOf(":", word.end) + 1)),
    ...negationsIn(prose).map((word) => ({ ...reach(prose, word), cause: wordAt(prose, word) })),
  ].filter(isHere);
  // "Never skip rejecting" and "don't forget to reject" are orders.
  const reversers = reversersIn(prose).filter(isHere);
  const lapses = governors(prose, LAPSE, (word) => nextStop(prose, word.end) + 1).filter(isHere);
  const undoes = (negation: Governor, { start, cause }: Governor): boolean =>
    negation.start <= start - cause.length &&
    /^\W*(?:ever )?$|\bor $/i.test(prose.slice(negation.start, start - cause.length));
  const undone = [...reversers, ...lapses].filter((word) => negations.some((n) => undoes(n, word)));
  const standing = [
    ...negations.filter(({ start }) => !undone.some((word) => start < word.start)),
    ...reversers.filter((word) => !undone.includes(word)),
  ];
  return standing.sort(byStart);
}

function rule(prose: string, offset: number, above?: Ruling): Ruling {
  const waivers = [...waiversIn(prose), ...inherited(prose, above, "waived")];
  const waiver = waivers.find((span) => covers([span], offset));
  if (waiver) return { stance: "waived", cause: waiver.cause };
  const nearest = negationsOver(prose, offset, above).at(-1);
  return nearest ? { stance: "negated", cause: nearest.cause } : { stance: "ordered" };
}

function ruleOfLabel(text: string): Ruling | undefined {
  const cause = ONLY_A_LABEL.exec(withPlainMarks(text))?.[1];
  return cause ? { stance: "negated", cause } : undefined;
}

/** What a lead-in says of the items below it. */
function ruleOfLeadIn(leadIn: Sentence): Ruling | undefined {
  const prose = withPlainMarks(leadIn.prose).slice(-MAX_REACH);
  const colon = prose.length - 1;
  const label = ruleOfLabel(prose);
  if (label) return label;
  const opensList = (words: RegExp): string | undefined =>
    allMatches(prose, words).find(
      (match) =>
        OPENS_LIST.test(prose.slice(spanOfMatch(match).end)) &&
        clauseBefore(prose, match.index).split(",").at(-1)?.search(SUBORDINATOR) === -1,
    )?.[0];
  const waiver = opensList(WAIVER_BEFORE) ?? opensList(WAIVER_AFTER);
  if (waiver) return { stance: "waived", cause: waiver };
  const above = leadIn.first && leadIn.leadIn ? ruleOfLeadIn(leadIn.leadIn) : undefined;
  const passesOn = above !== undefined && nextStop(prose, 0) >= colon;
  if (!passesOn && !opensList(REVERSER) && !negatesItems({ ...leadIn, prose })) return undefined;
  // An item carries the lead-in on from where its colon stands.
  return rule(`${prose.replace(/[:：]$/, "")} that`, colon + 1, above);
}

/**
 * @param offset Where the action starts in the sentence's `text`.
 * @param heading The title of its section. "Never" negates a paragraph that gives no order of its own.
 */
export function rulingAt(sentence: Sentence, offset: number, heading = ""): Ruling {
  const { leadIn, first, block } = sentence;
  const from = Math.max(0, offset - MAX_REACH);
  const prose = withPlainMarks(sentence.prose.slice(from, offset + MAX_REACH));
  if (!first || from > 0) return rule(prose, offset - from);
  if (leadIn) return rule(prose, offset, ruleOfLeadIn(leadIn));
  const isBare = !block.container && !OWN_ORDER.test(prose.slice(0, offset));
  return rule(prose, offset, isBare ? ruleOfLabel(heading) : undefined);
}

/** The negations that govern `offset`, in order. Unlike `rulingAt`, it counts the "no" of "no need to". */
export function negationsAt({ prose, leadIn, first }: Sentence, offset: number): Governor[] {
  const from = Math.max(0, offset - MAX_REACH);
  const above = first && from === 0 && leadIn ? ruleOfLeadIn(leadIn) : undefined;
  const near = withPlainMarks(prose.slice(from, offset + MAX_REACH));
  return negationsOver(near, offset - from, above).map(({ start, end, cause }) => ({
    start: from + start,
    end: from + end,
    cause,
  }));
}

export const isNegated = (sentence: Sentence, offset: number): boolean =>
  negationsAt(sentence, offset).length > 0;

/** Every word of a text that negates an action, "instead of" and "avoid" among them, in order. */
export function negatingWordsIn(text: string): string[] {
  const prose = withPlainMarks(text);
  const plain = negationsIn(prose).map((word) => ({ ...word, cause: wordAt(prose, word) }));
  return [...plain, ...reversersIn(prose)].sort(byStart).map(({ cause }) => cause.toLowerCase());
}

const OPENING_EXCEPTION = sequence([/^[^\w\uE000]*/, EXCEPTION], "i");

export const startsWithException = (prose: string): boolean => OPENING_EXCEPTION.test(prose);

/** The "unless" or "except" that the words at `offset` follow, so that they state when a rule does not apply. */
function exceptionAt(sentence: Sentence, offset: number): string | undefined {
  const { leadIn } = sentence;
  const above = leadIn && exceptionAt(leadIn, leadIn.prose.length - 1);
  if (above) return above;
  const prose = withPlainMarks(sentence.prose);
  const spanAfter = (match: RegExpExecArray): Span => {
    const word = spanOfMatch(match);
    const { end, opening } = reach(prose, word);
    const comesFirst = !/[a-z]/i.test(
      clauseBefore(prose, word.start).replace(/^\W*(?:and|but|however|so)\b/i, ""),
    );
    if (opening && comesFirst && end < nextStop(prose, word.end)) return { start: word.end, end };
    const rest = prose.slice(word.end).search(prose[word.start - 1] === "(" ? /\)|$/ : /;|$/);
    return { start: word.end, end: word.end + rest };
  };
  return allMatches(prose, EXCEPTION).find((match) => covers([spanAfter(match)], offset))?.[0];
}

/** The words, such as "unless" or "regardless of", that keep those at `offset` from being a rule's circumstance. */
export function exceptedBy(sentence: Sentence, offset: number): string | undefined {
  const prose = withPlainMarks(sentence.prose);
  const own = governors(prose, DISMISSAL, (word) => phraseEnd(prose, word));
  const above = withPlainMarks(sentence.leadIn?.prose ?? "");
  const opening = governors(above, DISMISSAL, () => above.length).find(({ start }) =>
    OPENS_LIST.test(above.slice(start)),
  );
  const dismissal = own.find((span) => covers([span], offset)) ?? opening;
  return dismissal?.cause ?? exceptionAt(sentence, offset);
}

/** The "not", "isn't" or "cannot" that stands directly before `offset`. */
export function notBefore({ prose }: Sentence, offset: number): string | undefined {
  const before = withPlainMarks(prose.slice(Math.max(0, offset - 20), offset));
  return /(?<![\w-])(not|cannot|[a-z]+n't)[ -]+["“]?$/i.exec(before)?.[1];
}

/** The stance at an offset of prose that has no lead-in or heading. */
export function stanceIn(prose: string, offset: number): Stance {
  const from = Math.max(0, offset - MAX_REACH);
  return rule(withPlainMarks(prose.slice(from, offset + MAX_REACH)), offset - from).stance;
}
