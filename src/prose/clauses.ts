/** How far a word such as "not" or "unless" reaches in a sentence. Offsets are into the sentence's `text`. */
import { allMatches, anyOf, sequence } from "../text/regex.js";
import { type Span } from "../text/span.js";
import { anyWord } from "./tokens.js";
import * as english from "./vocabulary.js";

const STOP_MARK = /[()]|[;—]|:(?=\s|$)|\s(?:–|--?|->|→)\s/;
const STOP_WORD = /,\s+and\b|\b(?:but|then|and\s+must)\b/;
/** ", just", but not the aside ", instead of asking," or ", just in case,". */
const RESUMPTION = `,\\s+${anyWord(english.RESUMING_WORDS)}\\b(?!\\s+(?:of|in case)\\b)`;
const STOP = sequence([anyOf(STOP_MARK, STOP_WORD, RESUMPTION)], "gi");
const CONDITIONAL = sequence([/\b/, anyWord(english.CONDITIONALS), /\b/], "gi");
const OBJECT_PRONOUN = sequence([/\b/, anyWord(english.OBJECT_PRONOUNS), /\b/], "i");
const PREPOSITION = sequence([/^/, anyWord(english.OPENING_PREPOSITIONS), /$/], "i");

const CONNECTIVES = `(?:${anyWord(english.CONNECTIVES)},?\\s+)*`;
const OPENING_WORD = anyWord(english.OPENING_CONJUNCTIONS, english.OPENING_PREPOSITIONS);
const NO_ACCOUNT = ` no ${anyWord(english.NOUNS_AFTER_NO)}\\b`;
/** "Then, while" at the start of a clause, but not "On no account". It captures the last word. */
const OPENER = sequence(
  [/^[^a-z\uE000]*/, CONNECTIVES, `(${OPENING_WORD})\\b`, `(?!${NO_ACCOUNT})`],
  "i",
);

const VERB = `${anyWord(english.FINITE_VERBS)}(?:n['’]t)?`;
const JOINED_VERB = `(?:but|and|or|yet) ${anyOf(VERB, "not", "no")}`;
/** "is not valid", "but has no name" */
const STARTS_WITH_VERB = sequence([/^\s*/, anyOf(JOINED_VERB, VERB), /\b/], "i");
const NEW_CLAUSE = `\\b${anyWord(english.CLAUSE_STARTERS)}\\b`;
/** "it is locked": a verb, and no other clause after it. */
const ENDS_A_CLAUSE = sequence([/\b/, VERB, /\b/, `(?:(?!${NEW_CLAUSE}).)*$`], "i");

const ENDS_IN_COMMAND = sequence([/\b/, anyWord(english.NEGATIVE_COMMANDS), /$/], "i");
/** After "it is " or "you ", a "never" is no command. */
const AWAITS_VERB = sequence(
  [/\b/, anyWord(english.AUXILIARIES, english.SUBJECT_PRONOUNS), / $/],
  "i",
);
/** " depending on the host", or nothing. */
const NO_MAIN_CLAUSE = sequence([anyOf(`^\\s*${anyWord(english.QUALIFIERS)}\\b`, /^$/)], "i");

/** Text in ASCII, with no dash and only plain spaces, has none. */
const MAY_HAVE_ODD_MARK = /[^ -~\uE000]|--| - /;

/** One kind of space, apostrophe, hyphen and dash. Every offset stays as it was. */
export function withPlainMarks(prose: string): string {
  if (!MAY_HAVE_ODD_MARK.test(prose)) return prose;
  return prose
    .replace(/[^\S\n ]/g, " ")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[\u2010\u2011]|(?<=\d)[–—](?=\d)/g, "-")
    .replace(/–|(?<= )-(?= )/g, "—")
    .replace(/(?<=\w)--(?=\w)|(?<= )--(?= )/g, "— ");
}

const isInBrackets = (prose: string, at: number): boolean =>
  prose.lastIndexOf("(", at) > prose.lastIndexOf(")", at - 1) ||
  /\([^()]*(?:\([^()]*\)[^()]*)+$/.test(prose.slice(Math.max(0, at - 400), at));

/** Where the clause that holds `from` stops. A stop inside an aside in brackets belongs to the aside. */
export function nextStop(prose: string, from: number): number {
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
export const clauseBefore = (prose: string, at: number): string =>
  withoutAsides(prose.slice(Math.max(0, at - 1000), at))
    .split(/[;—(]|:\s|\s(?:–|--?)\s|\bthen\b/)
    .at(-1) ?? "";

/** Whether a word is inside a clause that "if", "when" or the like opens, and not in the main clause after it. */
function isInOpeningClause(prose: string, word: Span): boolean {
  const before = clauseBefore(prose, word.start);
  const clause = before + prose.slice(word.start, word.end);
  const conditional = allMatches(clause, CONDITIONAL).at(-1);
  const opener = conditional ?? OPENER.exec(clause);
  if (!opener) return false;
  const [firstPart = "", ...laterParts] = clause.slice(opener.index + opener[0].length).split(",");
  const lastPart = laterParts.at(-1);
  // "If the reply, once trimmed, is not valid" goes on after its commas.
  if (lastPart !== undefined) return STARTS_WITH_VERB.test(lastPart);
  // "When it is locked never edit" has only left its comma out.
  const command = ENDS_IN_COMMAND.exec(firstPart);
  const subject = command ? firstPart.slice(0, command.index) : "";
  if (!command || AWAITS_VERB.test(subject)) return true;
  return !(ENDS_A_CLAUSE.test(subject) || PREPOSITION.test(opener[1] ?? ""));
}

/** The comma that closes an opening clause. In "If it is not a, b, or c, stop" that is the one after the list. */
function closingComma(prose: string, from: number, stop: number): number {
  const parts = withoutAsides(prose.slice(from, stop)).split(",");
  if (parts[0]?.trim() === "" && parts.length > 3) return from + parts.slice(0, 3).join(",").length;
  const last = parts.findIndex((part, i) => i > 0 && /^\s*or\b|^\s*\S+ or \S+$/i.test(part));
  const isItem = (part: string): boolean =>
    part.trim().split(/\s+/).length <= 2 && !OBJECT_PRONOUN.test(part);
  const hasMainClause = !NO_MAIN_CLAUSE.test(parts[last + 1] ?? "");
  const isList = last > 0 && hasMainClause && parts.slice(1, last).every(isItem);
  return from + parts.slice(0, isList ? last + 1 : 1).join(",").length;
}

export function reach(prose: string, word: Span): Span & { opening: boolean } {
  const stop = nextStop(prose, word.end);
  const opening = isInOpeningClause(prose, word);
  return { start: word.end, end: opening ? closingComma(prose, word.end, stop) : stop, opening };
}

/** No real negation reaches this far, and the bound keeps a sentence the size of a file from taking minutes. */
export const MAX_REACH = 1500;

export const covers = (spans: readonly Span[], offset: number): boolean =>
  spans.some(({ start, end }) => start <= offset && offset < end);
