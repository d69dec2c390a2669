/** Words that leave an action to choice: may, can, optionally and consider. */
import { allMatches, anyOf, sequence } from "../text/regex.js";
import { spanOfMatch, type Span } from "../text/span.js";
import { clauseBefore, MAX_REACH, nextStop, withPlainMarks } from "./clauses.js";
import { isNegated, rulingAt, type Ruling } from "./negation.js";
import { withLeadIns, type Sentence } from "./sentence.js";
import { anyWord, WORD_END, WORD_START } from "./tokens.js";
import { CONDITIONALS, OPENING_CONJUNCTIONS, RELATIVES } from "./vocabulary.js";

/** "Can't" and "may only" bind, and "consider it stale" suggests nothing. */
const PERMISSION = sequence(
  [
    WORD_START,
    anyOf(
      /(?:may|can)(?!'t| only\b)/,
      /optionally(?:,? (?:do not|don't))?/,
      /consider(?: not)?(?=(?: also| [a-z]+ly)? (?:[a-z-]+(?<!th)ing|whether)\b|(?: these)?:)/,
    ),
    WORD_END,
  ],
  "gi",
);
/** In "a branch that may be stale" and "if you can", the word speaks only of its own verb. */
const INNER_CLAUSE = sequence(
  [/\b/, anyWord(CONDITIONALS, OPENING_CONJUNCTIONS, RELATIVES, ["what", "before", "as"]), /\b/],
  "i",
);
const UP_TO_VERB = /^ (?:(?:also|be|[a-z]+ly|(?:want|wish|choose) to) )*$/i;
const OWN_ORDER = /\b(?:must|should|always|never|not|no|without)\b|n't\b/i;
/** An order or a ban of its own, a reason, or a comma that is in no list of choices. */
const ENDS_PERMISSION = sequence([anyOf(OWN_ORDER, /\b(?:so|because)\b/, /,(?!.*\bor\b)/)], "i");
/** The commas of "Optionally, read" and "You may, if it is stale, reject". "Optionally, read, then stop" has no aside. */
const ASIDE = /^,(?: (?:if|when)\b[^,]*,|[^,;]*,(?! (?:and|but|then)\b))?/i;
/** "You may:", "You can also do the following:" */
const OPENS_LIST =
  /^(?: also| either| (?:want|wish|choose) to)?(?: do(?:ing)?)?(?: (?:any |one )?(?:of )?(?:these|the following))? ?:$/i;

function reaches(prose: string, word: Span, offset: number): boolean {
  if (offset < word.end) return false;
  if (UP_TO_VERB.test(prose.slice(word.end, offset))) return true;
  const isModal = /^(?:may|can)$/i.test(prose.slice(word.start, word.end));
  const clause = clauseBefore(prose, word.start).split(",").at(-1) ?? "";
  if (isModal && INNER_CLAUSE.test(clause)) return false;
  const rest = prose.slice(word.end);
  const from = word.end + ((/^(?:\)?:| then\b)/.exec(rest) ?? ASIDE.exec(rest))?.[0].length ?? 0);
  const stop = nextStop(prose, from);
  const end = prose.slice(from, stop).search(ENDS_PERMISSION);
  return offset < (end < 0 ? stop : from + end);
}

/** The first word of permission that governs. "No one may" and "never consider" permit nothing. */
function permissionIn(
  sentence: Sentence,
  governs: (prose: string, word: Span) => boolean,
): string | undefined {
  const prose = withPlainMarks(sentence.prose.slice(0, MAX_REACH));
  return allMatches(prose, PERMISSION).find(
    (match) => governs(prose, spanOfMatch(match)) && !isNegated(sentence, match.index),
  )?.[0];
}

function permissionAbove(sentence: Sentence, offset: number): string | undefined {
  const before = withPlainMarks(sentence.prose.slice(0, offset));
  if (!sentence.first || OWN_ORDER.test(before)) return undefined;
  const opensList = (prose: string, word: Span): boolean =>
    OPENS_LIST.test(prose.slice(word.end)) &&
    !/\b(?:if|when) you $/i.test(prose.slice(0, word.start));
  return withLeadIns(sentence)
    .slice(1)
    .map((leadIn) => permissionIn(leadIn, opensList))
    .find(Boolean);
}

/** As `rulingAt`, but an action that is only permitted or suggested is waived. */
export function orderAt(sentence: Sentence, offset: number, heading?: string): Ruling {
  const cause =
    permissionIn(sentence, (prose, word) => reaches(prose, word, offset)) ??
    permissionAbove(sentence, offset);
  return cause ? { stance: "waived", cause } : rulingAt(sentence, offset, heading);
}
