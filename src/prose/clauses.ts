/** Cuts a sentence into clauses, and each clause into what it orders and when. */
import { anyOf, sequence } from "../text/regex.js";
import type { Span } from "../text/span.js";
import { guardWords } from "./guards.js";
import { hasNegation } from "./negation.js";
import { anyWord, WORD_END, WORD_START } from "./tokens.js";
import * as english from "./vocabulary.js";
import { union, without, wordsOf, type Words } from "./words.js";

export interface Clause {
  readonly order: Words;
  readonly condition: Words;
  /** The condition that opens the sentence, which also limits the clauses after a dash or a comma. */
  readonly premise: Words;
  /** The order and the condition together. */
  readonly words: Words;
  /** The first word that the guard word governs. */
  readonly verb?: string;
  readonly isGuard: boolean;
  readonly negative: boolean;
}

const ASIDE = /\([^()]*\)/g;
const PUNCTUATION = /[;—]|:\s|\s(?:–|--?|->|→)\s/;
const BEFORE_REASON = `,?\\s(?=${anyWord(english.EXPLAINING_WORDS)}[\\s,])`;
const BEFORE_REMARK = /,\s(?=(?:so|which|as|like|but)\s)/;
const BEFORE_GUARD = /(?:,|,?\s(?:and|but))\s(?=(?:never|always|do not|don['’]t)\s)/;
/** The gaps in "Ask; wait because it is slow, which is fine, and never retry". */
const BREAK = sequence([anyOf(PUNCTUATION, BEFORE_REASON, BEFORE_REMARK, BEFORE_GUARD)], "gi");
const LABEL = /^\W*(?:you )?(?:never|always|must|(?:do|must) not|don['’]t)$/i;
const CONDITION_WORD = anyWord(english.CONDITIONALS, english.LIMITING_WORDS);
const MARKER = sequence(
  [WORD_START, anyOf(CONDITION_WORD, "whose", "that", "except"), WORD_END],
  "gi",
);
/** "If it fails," */
const OPENING_CONDITION = sequence([/^\s*/, CONDITION_WORD, /\b[^,]*,/], "i");
const GUARDED_VERB = /\b(?:never|not|always|must|don['’]t) \S+/;
/** After "make sure" or "never do", "that" limits nothing. */
const NOT_A_NOUN = sequence(
  [anyOf(/^/, `\\b${anyWord(english.BEFORE_POINTING_THAT)}`, GUARDED_VERB, /,/), /\s*$/],
  "i",
);

const blank = (text: string, { start, end }: Span): string =>
  text.slice(0, start) + " ".repeat(end - start) + text.slice(end);

function conditionsIn(prose: string, anchor: number): Span[] {
  const markers = [...prose.matchAll(MARKER)].filter(({ 0: word, index }) => {
    const before = prose.slice(Math.max(0, index - 40), index);
    return (
      !/\b(?:even|as|at) $/i.test(before) && !(/^that$/i.test(word) && NOT_A_NOUN.test(before))
    );
  });
  const opening = markers.find(({ index }) => index < anchor);
  const closing = markers.find(({ index }) => index > anchor);
  const comma = prose.lastIndexOf(",", anchor);
  return [
    ...(opening ? [{ start: opening.index, end: comma > opening.index ? comma : anchor }] : []),
    ...(closing ? [{ start: closing.index, end: prose.length }] : []),
  ];
}

/** With no guard word, the order is taken to start after any opening condition. */
const orderStart = (prose: string): number => OPENING_CONDITION.exec(prose)?.[0].length ?? 0;

function clauseOf(text: string, prose: string, premise: Words = new Set()): Clause {
  const [guardWord] = guardWords(prose).sort((a, b) => a.start - b.start);
  const anchor = guardWord?.start ?? orderStart(prose);
  const conditions = conditionsIn(prose, anchor);
  const orderText = conditions.reduce(blank, text);
  const order = wordsOf(orderText);
  const condition = without(
    union(...conditions.map(({ start, end }) => wordsOf(text.slice(start, end)))),
    order,
  );
  const [verb] = wordsOf(orderText.slice(anchor));
  const ordered = conditions.reduce(blank, prose).slice(anchor);
  // In "Always use a path the host cannot see" the negation belongs to the path.
  const negative = hasNegation(guardWord ? ordered.split(/\s+/, 4).join(" ") : ordered);
  return {
    order,
    condition,
    premise: without(premise, order),
    words: union(order, condition),
    verb,
    isGuard: guardWord !== undefined,
    negative,
  };
}

export function clausesOf({
  text,
  prose,
}: {
  readonly text: string;
  readonly prose: string;
}): Clause[] {
  const asides = [...prose.matchAll(ASIDE)].map(({ 0: aside, index }) => ({
    start: index,
    end: index + aside.length,
  }));
  const [mainText, mainProse] = [asides.reduce(blank, text), asides.reduce(blank, prose)];
  const clauses: Clause[] = [];
  let from = 0;
  let premise = wordsOf(
    /^(?:if|when|unless)\b/i.test(prose) ? mainText.slice(0, orderStart(mainProse)) : "",
  );
  const breaks = [...mainProse.matchAll(BREAK), { 0: "", index: prose.length }];
  // In "Never: push" the label is the only guard word, so it belongs to the clause after it.
  const [first, second] = breaks;
  if (
    first &&
    second &&
    LABEL.test(prose.slice(0, first.index)) &&
    guardWords(mainProse.slice(first.index, second.index)).length === 0
  )
    breaks.shift();
  for (const { 0: mark, index } of breaks) {
    clauses.push(clauseOf(mainText.slice(from, index), mainProse.slice(from, index), premise));
    if (mark === ";") premise = new Set();
    from = index + mark.length;
  }
  return clauses.concat(
    asides.map(({ start, end }) =>
      clauseOf(text.slice(start + 1, end - 1), prose.slice(start + 1, end - 1)),
    ),
  );
}
