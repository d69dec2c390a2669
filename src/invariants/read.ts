/** Required reads: a reference is named, with an instruction to read it, at its point of use. */
import { posix } from "node:path";
import { isException, isNegated } from "../document/negation.js";
import { CODE, type Sentence } from "../document/sentences.js";
import { contains, spanOfMatch, spansIn, type Span } from "../document/span.js";
import { didYouMean } from "../document/words.js";
import { missingTerms, withLeadIns } from "./condition.js";
import { escapeRegExp } from "./match.js";
import { evaluateRequirement } from "./requirement.js";
import type { Outcome, PinContext } from "./result.js";
import type { ReadPin } from "./schema.js";
import { startOf, type Scope } from "./scope.js";
import { describeTerms, findTerm } from "./terms.js";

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
  const paths = [...new Set([reference, posix.relative(`/${folder}`, `/${reference}`)])].map(escapeRegExp);
  // A prefix that stands for the skill folder is fine; any other makes it another file.
  const written = new RegExp(`(?<=^|[^\\w./-]|(?:^|[^\\w./-])\\./|(?:[}>]|\\$\\w+)/)(?:${paths.join("|")})(?![\\w/-]|\\.\\w)`, "g");
  const linked = document.outline.links
    .filter((link) => contains(sentence, link) && [".", folder].some((from) => posix.join(from, linkTarget(link.url)) === reference))
    .map((link) => document.reading.fromSource(link))
    .map(({ start, end }) => ({ start: start - sentence.offset, end: end - sentence.offset }));
  return [...Array.from(sentence.text.matchAll(written), (match) => spanOfMatch(match)), ...linked].filter((name) => spansIn(spans, document.locate(sentence, name)).length > 0);
}

/** "The following files", "an open question" and a word of a path are no instructions. */
function isInstruction({ text, prose }: Sentence, { start, end }: Span): boolean {
  if (prose[start] === CODE) return /^read$/i.test(text.slice(start, end)) && prose[start - 1] !== CODE && prose[end] !== CODE;
  const [before, after] = [text.slice(Math.max(0, start - 12), start), text.slice(end, end + 4)];
  return !/\b(?:the|an?|as|any|each|its|their) $|[/.]$/i.test(before) && !/^(?:[/-]|\.\w)/.test(after);
}

function faultOf(pin: ReadPin, sentence: Sentence, scope: Scope): { rank: number; message: string; help: string } | undefined {
  const chain = withLeadIns(sentence);
  const name = `\`${pin.reference}\``;
  const verbs = chain.flatMap((each) => VERBS.flatMap((verb) => findTerm(verb, each.text)).filter((word) => isInstruction(each, word)).map((word) => ({ each, word })));
  if (verbs.length === 0) return { rank: 2, message: `${name} is mentioned, but with no instruction to read it.`, help: `Write "Read ${name}". Load, open, follow and consult count too.` };
  const governs = (mention: Span): boolean => {
    const own = verbs.filter(({ each }) => each === sentence).sort((a, b) => a.word.start - b.word.start);
    const verb = own.findLast(({ word }) => word.start <= mention.start) ?? own[0] ?? verbs[0]!;
    const isRefused = /\b(?:not|never|instead of|rather than|except)\s+$/i.test(sentence.text.slice(0, mention.start));
    return !isRefused && !isNegated(verb.each, verb.word.start) && !(verb.each !== sentence && isException(sentence, mention.start));
  };
  if (!mentions(pin.reference!, sentence, scope).some(governs)) return { rank: 1, message: `The instruction to read ${name} is negated.`, help: "Remove the negation, or end its clause with `;` before the read." };
  const qualifier = missingTerms(pin.qualifier ?? [], chain, scope);
  if (qualifier.length === 0) return undefined;
  return { rank: 0, message: `The instruction to read ${name} has lost its qualifier ${describeTerms(qualifier)}.`, help: "Put the qualifier back in this sentence." };
}

export function evaluateRead(pin: ReadPin, context: PinContext): Outcome {
  const reference = pin.reference!;
  if (!context.has(reference)) {
    const message = `The reference \`${reference}\` does not exist.${didYouMean(reference, context.paths)}`;
    return { matches: [], failures: [{ at: pin.origin.at, message, help: "Restore the file, or correct the entry's `reference`." }] };
  }
  const naming = (scope: Scope): Sentence[] => scope.spans.flatMap((span) => scope.document.sentencesIn(span)).filter((sentence) => mentions(reference, sentence, scope).length > 0);
  return evaluateRequirement(pin, context, {
    name: `read of \`${reference}\``,
    find: (scope) => naming(scope).filter((sentence) => !faultOf(pin, sentence, scope)),
    explain(tried, where) {
      const [near] = tried
        .flatMap(({ scope }) => naming(scope).map((sentence) => ({ at: scope.document.at(sentence), ...faultOf(pin, sentence, scope)! })))
        .sort((a, b) => a.rank - b.rank);
      if (near) return { at: near.at, message: near.message, help: near.help };
      return { at: startOf(tried[0]!.scope), message: `Nothing in ${where} tells the model to read \`${reference}\`.`, help: `Write "Read \`${reference}\`" at the step that needs it. A mention far away is missed.` };
    },
  });
}
