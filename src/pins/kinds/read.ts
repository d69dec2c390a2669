/** Required reads: a reference is named, with an instruction to read it, at its point of use. */
import { posix } from "node:path";
import { isNegated } from "../../prose/negation.js";
import { locate, sentencesIn, CODE, type Sentence } from "../../prose/sentences.js";
import { describeTerms, findTerm } from "../../prose/terms.js";
import { didYouMean, escapeRegExp } from "../../text/messages.js";
import { byStart, contains, spanOfMatch, spansIn, type Span } from "../../text/span.js";
import { evaluateRequirement } from "../requirement.js";
import type { Outcome, PinContext } from "../result.js";
import type { ReadPin } from "../schema.js";
import { startOf, type Scope } from "../scope.js";
import { missingTerms, withLeadIns } from "./condition.js";

const VERBS = ["read", "reread", "load", "open", "follow", "consult"];

/** The file that a link points at, from the folder of the file that holds it. */
export function linkTarget(url: string): string {
  const path = url.replace(/[?#].*/s, "");
  try {
    return decodeURIComponent(path).normalize();
  } catch {
    return path;
  }
}

/** Where a sentence names the file: in a link, or by its path from the skill folder or from the sentence's own file. */
function mentions(reference: string, sentence: Sentence, { document, file, spans }: Scope): Span[] {
  const folder = posix.dirname(file);
  const paths = [...new Set([reference, posix.relative(`/${folder}`, `/${reference}`)])].map(
    escapeRegExp,
  );
  // A prefix that stands for the skill folder is fine; any other makes it another file.
  const written = new RegExp(
    `(?<=^|[^\\w./-]|(?:^|[^\\w./-])\\./|(?:[}>]|\\$\\w+)/)(?:${paths.join("|")})(?![\\w/-]|\\.\\w)`,
    "g",
  );
  const links = document.outline.links
    .filter((link) => contains(sentence, link))
    .map((link) => ({ target: linkTarget(link.url), ...document.reading.fromSource(link) }))
    // A link that is struck or commented out has no text left.
    .filter(({ start, end }) => end > start)
    .map(({ target, start, end }) => ({
      target,
      start: start - sentence.offset,
      end: end - sentence.offset,
    }));
  const linked = links.filter(({ target }) =>
    [".", folder].some((from) => posix.join(from, target) === reference),
  );
  const elsewhere = links.filter(
    ({ target }) => /\.\w+$/.test(target) && posix.basename(target) !== posix.basename(reference),
  );
  const named = Array.from(sentence.text.matchAll(written), (match) => spanOfMatch(match)).filter(
    (name) => !elsewhere.some((link) => contains(link, name)),
  );
  return [...named, ...linked].filter(
    (name) => spansIn(spans, locate(document, sentence, name)).length > 0,
  );
}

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

/** Another verb has taken over, as in "Open the PR and delete `x.md`", or another clause has begun. */
const NEW_PREDICATE =
  /;|\bbut\b(?! also)|(?:,|\band|\bthen) (?!(?:the|also|then|and|or|file|reference|in|at|from|via|plus|its|finally|especially|namely|see|under|using|per)\b)[a-z]+ (?:the )?$/i;
const REFUSAL =
  /(?:[,(—]|\b(?:and|but))\s*(?:do )?(?:not|never|don['’]t)\b(?!.*[)—])|\b(?:not|instead of|rather than|except)\s+$/i;
const POINTS_BACK =
  /^(?: (?:it|them|both|this|that|now|first|before|when|if|in full)\b|\s*[.,;:)]|$)/i;

/** The reading verb whose object is the file: the one before it, one after it that points back, or a lead-in's. */
function verbOf(mention: Span, sentence: Sentence): { each: Sentence; word: Span } | undefined {
  const verbsIn = (each: Sentence): Span[] =>
    VERBS.flatMap((verb) => findTerm(verb, each.text))
      .filter((word) => isInstruction(each, word))
      .sort(byStart);
  const own = verbsIn(sentence);
  const before = own.findLast((word) => word.start <= mention.start);
  const word =
    before && !NEW_PREDICATE.test(sentence.prose.slice(before.end, mention.start))
      ? before
      : own.find(
          (each) => each.start > mention.start && POINTS_BACK.test(sentence.prose.slice(each.end)),
        );
  if (word) return { each: sentence, word };
  const each = sentence.first
    ? withLeadIns(sentence)
        .slice(1)
        .find((leadIn) => verbsIn(leadIn).length > 0)
    : undefined;
  return each && { each, word: verbsIn(each).at(-1)! };
}

function faultOf(
  pin: ReadPin,
  sentence: Sentence,
  scope: Scope,
): { rank: number; message: string; help: string } | undefined {
  const chain = withLeadIns(sentence);
  const name = `\`${pin.reference}\``;
  const isOrdered = mentions(pin.reference!, sentence, scope).flatMap((mention) => {
    const verb = verbOf(mention, sentence);
    if (!verb) return [];
    const between = sentence.prose.slice(verb.each === sentence ? verb.word.end : 0, mention.start);
    return [
      !REFUSAL.test(between) &&
        !isNegated(verb.each, verb.word.start) &&
        (verb.each === sentence || !isNegated(sentence, mention.start)),
    ];
  });
  if (isOrdered.length === 0)
    return {
      rank: 2,
      message: `${name} is mentioned, but with no instruction to read it.`,
      help: `Write "Read ${name}". Load, open, follow and consult count too.`,
    };
  if (!isOrdered.includes(true))
    return {
      rank: 1,
      message: `The instruction to read ${name} is negated.`,
      help: "Remove the negation, or end its clause with `;` before the read.",
    };
  const qualifier = missingTerms(pin.qualifier ?? [], chain, scope);
  if (qualifier.length === 0) return undefined;
  return {
    rank: 0,
    message: `The instruction to read ${name} has lost its qualifier ${describeTerms(qualifier)}.`,
    help: "Put the qualifier back in this sentence.",
  };
}

export function evaluateRead(pin: ReadPin, context: PinContext): Outcome {
  const reference = pin.reference!;
  if (!context.has(reference)) {
    const message = `The reference \`${reference}\` does not exist.${didYouMean(reference, context.paths)}`;
    return {
      matches: [],
      failures: [
        {
          at: pin.origin.at,
          message,
          help: "Restore the file, or correct the entry's `reference`.",
        },
      ],
    };
  }
  const naming = (scope: Scope): Sentence[] =>
    scope.spans
      .flatMap((span) => sentencesIn(scope.document, span))
      .filter((sentence) => mentions(reference, sentence, scope).length > 0);
  return evaluateRequirement(pin, context, {
    name: `read of \`${reference}\``,
    find: (scope) => naming(scope).filter((sentence) => !faultOf(pin, sentence, scope)),
    explain(tried, where) {
      const [near] = tried
        .flatMap(({ scope }) =>
          naming(scope).map((sentence) => ({
            at: scope.document.at(sentence),
            ...faultOf(pin, sentence, scope)!,
          })),
        )
        .sort((a, b) => a.rank - b.rank);
      if (near) return { at: near.at, message: near.message, help: near.help };
      return {
        at: startOf(tried[0]!.scope),
        message: `Nothing in ${where} tells the model to read \`${reference}\`.`,
        help: `Write "Read \`${reference}\`" at the step that needs it. A mention far away is missed.`,
      };
    },
  });
}
