/** Whether a sentence tells its reader to read a file that it names. */
import { lazy } from "../text/lazy.js";
import { anyOf, sequence } from "../text/regex.js";
import { byStart, type Span } from "../text/span.js";
import { withPlainMarks } from "./clauses.js";
import { CODE } from "./masked.js";
import { withLeadIns, type Sentence } from "./sentence.js";
import type { Ruling } from "./negation.js";
import { orderAt } from "./permission.js";
import { searchForTerm } from "./terms.js";
import { anyWord } from "./tokens.js";
import { LIST_CONTINUERS, READING_VERBS } from "./vocabulary.js";

const NOT_A_VERB = anyWord(LIST_CONTINUERS);
const NEW_CLAUSE = /;|\bbut\b(?! also)/;
/** The "and delete " of "Open the PR and delete `x.md`". */
const NEW_VERB = sequence([/(?:,|\band|\bthen) /, `(?!${NOT_A_VERB}\\b)`, /[a-z]+ (?:the )?$/]);
const NEW_PREDICATE = sequence([anyOf(NEW_CLAUSE, NEW_VERB)], "i");

/** "Read `a.md`, not `b.md`", unless the refusal is an aside that has ended. */
const NEGATED_CLAUSE = /(?:[,(—]|\b(?:and|but))\s*(?:do )?(?:not|never|don['’]t)\b(?!.*[)—])/;
/** "Read `a.md` instead of `b.md`". */
const PASSED_OVER = /\b(?:not|instead of|rather than|except)\s+$/;
const REFUSAL = sequence([anyOf(NEGATED_CLAUSE, PASSED_OVER)], "i");

/** What follows the verb in "`a.md` has the rules: read it first". */
const BACK_WORD = / (?:it|them|both|this|that|now|first|before|when|if|in full)\b/;
const CLAUSE_END = /\s*[.,;:)]|$/;
const POINTS_BACK = sequence(["^", anyOf(BACK_WORD, CLAUSE_END)], "i");

/** "The following files", "an open question" and a word of a path are no instructions. */
function isInstruction({ text, prose }: Sentence, { start, end }: Span): boolean {
  if (prose[start] === CODE)
    return (
      /^read$/i.test(text.slice(start, end)) && prose[start - 1] !== CODE && prose[end] !== CODE
    );
  const [before, after] = [text.slice(Math.max(0, start - 12), start), text.slice(end, end + 4)];
  return (
    !/\b(?:the|an?|as|any|each|its|their) $|[/.]$/i.test(before) && !/^(?:[/-]|\.\w)/.test(after)
  );
}

const verbSearches = lazy(() => READING_VERBS.map(searchForTerm));

const verbsIn = (sentence: Sentence): Span[] =>
  verbSearches()
    .flatMap((search) => search(sentence.text))
    .filter((word) => isInstruction(sentence, word))
    .sort(byStart);

/** The reading verb whose object is the file: the one before it, or one after it that points back. */
function ownVerb(sentence: Sentence, mention: Span): Span | undefined {
  const { prose } = sentence;
  const verbs = verbsIn(sentence);
  const before = verbs.findLast((verb) => verb.start <= mention.start);
  if (before && !NEW_PREDICATE.test(prose.slice(before.end, mention.start))) return before;
  return verbs.find(
    (verb) => verb.start > mention.start && POINTS_BACK.test(prose.slice(verb.end)),
  );
}

/** A lead-in's verb reaches only the first sentence of an item. */
function leadInVerb(sentence: Sentence): { leadIn: Sentence; verb: Span } | undefined {
  if (!sentence.first) return undefined;
  for (const leadIn of withLeadIns(sentence).slice(1)) {
    const verb = verbsIn(leadIn).at(-1);
    if (verb) return { leadIn, verb };
  }
  return undefined;
}

/**
 * What the sentence says about reading the file that it names at `mention`, a span of its text.
 * Nothing, if no reading verb governs the file.
 */
export function instructionFor(
  written: Sentence,
  mention: Span,
  heading?: string,
): Ruling | undefined {
  const sentence = { ...written, prose: withPlainMarks(written.prose) };
  const refusalAfter = (offset: number): Ruling | undefined => {
    const refusal = REFUSAL.exec(sentence.prose.slice(offset, mention.start))?.[0];
    return refusal ? { stance: "negated", cause: refusal.replace(/^\W+/, "").trim() } : undefined;
  };
  const verb = ownVerb(sentence, mention);
  if (verb) return refusalAfter(verb.end) ?? orderAt(sentence, verb.start, heading);
  const above = leadInVerb(sentence);
  if (!above) return undefined;
  const ruling = refusalAfter(0) ?? orderAt(above.leadIn, above.verb.start, heading);
  return ruling.stance === "ordered" ? orderAt(sentence, mention.start) : ruling;
}
