/** Finds phrases and patterns in a document. */
import type { Document } from "../document/document.js";
import { descriptionOf } from "../document/prose-values.js";
import { foldCharacters } from "../document/typography.js";
import { differsInCode, excerptOf } from "../prose/code.js";
import { withCodeMasked, withNoCode } from "../prose/masked.js";
import { isInsideNumber } from "../prose/numbering.js";
import { sentencesIn } from "../passages/sentences.js";
import { LIMITS } from "../text/limits.js";
import { byStart, spanAt, spansIn, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import { throughAddedMarks } from "./added-marks.js";
import {
  foldedSearches,
  fullyFolded,
  isFolded,
  refusalFor,
  type FoldedSearch,
  type Refusal,
} from "./folding.js";
import { mayMatch } from "./letters.js";
import { phrasesOf, searchFor, type Needle } from "./needle.js";
import { linksElsewhere, quotedLinks } from "./quoted-links.js";
import { viewsFor } from "./views.js";

/** Where to look: sorted, disjoint spans of a document, or its parsed description. */
export interface Haystack {
  readonly document: Document;
  readonly spans: readonly Span[];
  readonly description?: boolean;
}

export interface MatchOptions {
  /** Also match inside comments and struck text, and through the typography of code, as a ban does. */
  readonly hidden?: boolean;
  /** Stop at any match, which need not be the earliest. */
  readonly any?: boolean;
  /** Also match inside a longer number, as a ban and a `between` marker do. */
  readonly inNumbers?: boolean;
}

export interface Candidate {
  readonly match: Span;
  /** The view that it was found in, before any folding. */
  readonly base: View;
}

function* matchesIn(
  { base, view, search }: FoldedSearch,
  spans: readonly Span[],
  refuses: Refusal | undefined,
): Generator<Candidate> {
  for (const span of spans) {
    const range = view.fromSource(span);
    if (range.start === range.end && view.text !== "") continue;
    for (const { start, end } of search(view.text.slice(range.start, range.end))) {
      const match = view.toSource({ start: range.start + start, end: range.start + end });
      // A match may as well start before the markup that this view lacks.
      const starts = [match.start, view.sourceEnd(range.start + start)];
      if (!refuses || !starts.some((at) => refuses(base, span, Math.max(at, span.start))))
        yield { match, base };
    }
  }
}

/** The matches of one phrase or pattern in each view in turn, so a place may come more than once. */
function* candidates(
  written: string,
  needle: Needle,
  haystack: Haystack,
  hidden: boolean,
): Generator<Candidate> {
  const { document, spans } = haystack;
  const folds = isFolded(written, needle);
  const refuses = folds ? refusalFor(needle, document) : undefined;

  const search = searchFor(written, needle);
  const views: View[] = [];
  for (const view of viewsFor(written, needle, haystack, hidden)) {
    views.push(view);
    yield* matchesIn({ base: view, view, search }, spans, refuses);
  }
  const isPlainPhrase = needle.pattern === undefined && !needle.raw && !haystack.description;
  if (isPlainPhrase) yield* throughAddedMarks(written, needle, haystack, hidden);
  if (!folds) return;
  for (const folded of foldedSearches(written, needle, search, views, document, hidden))
    yield* matchesIn(folded, spans, refuses);
}

const CLOSING_PUNCTUATION = /(?<=[^\s.!?:;,])[.!?:;,。！？]{1,3}$/;

/** Whether nothing but markup comes before the match in its sentence, and nothing but closing punctuation after. */
function isWholeSentence({ document, description }: Haystack, match: Span): boolean {
  if (description) {
    const parsed = descriptionOf(document)?.views.at(-1);
    if (!parsed) return false;
    const view = fullyFolded(parsed, document);
    const { start, end } = view.fromSource(match);
    return (
      /(?:^|[.!?]\s+)$/.test(view.text.slice(0, start)) &&
      /^(?:[.!?]+(?:\s|$)|$)/.test(view.text.slice(end))
    );
  }
  const sentences = sentencesIn(document, match);
  const [first, last] = [sentences[0], sentences.at(-1)];
  if (!first || !last) return false;
  const { start, end } = document.reading.fromSource(match);
  const before = foldCharacters(first.prose.slice(0, Math.max(0, start - first.offset)));
  const after = foldCharacters(last.prose.slice(Math.max(0, end - last.offset)));
  return /^\s*<?$/.test(before) && /^>?[.!?:;,。！？]*\s*$/.test(after);
}

/** The pattern, or each phrase. A whole sentence matches whatever punctuation closes it. */
function wordingsOf(needle: Needle): readonly string[] {
  if (needle.pattern !== undefined) return [needle.pattern];
  const phrases = phrasesOf(needle);
  if (!needle.whole_sentence) return phrases;
  return phrases.map((phrase) => phrase.trim().replace(CLOSING_PUNCTUATION, "") || phrase);
}

/** Whether a phrase matched only because folding reached into code. */
function hasOtherCode(
  phrase: string,
  { ignore_case }: Needle,
  document: Document,
  { match, base }: Candidate,
): boolean {
  const written = phrase.normalize().trim();
  if (base.slice(match) === written) return false;
  // The frontmatter has no tree to say what is code.
  const wanted = match.start < document.body.start ? withCodeMasked(written) : withNoCode(written);
  const found = excerptOf(document, match, base);
  return differsInCode(wanted, found, { ignoreCase: ignore_case, isPin: true });
}

/** Whether a phrase starts or ends in a part of one of the text's numbers: "at most 3" in "at most 30". */
function cutsNumber(phrase: string, { raw }: Needle, document: Document, match: Span): boolean {
  const [opens, closes] = [/^\s*\d/.test(phrase), /\d[.,]?\s*$/.test(phrase)];
  if (!opens && !closes) return false;
  const { text } = raw ? document : document.reading;
  const { start, end } = raw ? match : document.reading.fromSource(match);
  return (opens && isInsideNumber(text, start)) || (closes && isInsideNumber(text, end));
}

function* matchesOf(
  written: string,
  needle: Needle,
  haystack: Haystack,
  { hidden = false, inNumbers = hidden }: MatchOptions,
): Generator<Span> {
  // `raw`, and words that quote both a comment and struck text, look in views that keep these.
  const neverCounted = hidden ? [] : haystack.document.neverCounted;
  const isPhrase = needle.pattern === undefined && !needle.raw;
  const needsWholeNumbers = needle.pattern === undefined && !inNumbers;
  const links = isPhrase ? quotedLinks(written, haystack.document.runtime) : [];
  for (const candidate of candidates(written, needle, haystack, hidden)) {
    const { match } = candidate;
    if (isPhrase && !hidden && hasOtherCode(written, needle, haystack.document, candidate))
      continue;
    if (needsWholeNumbers && cutsNumber(written, needle, haystack.document, match)) continue;
    if (spanAt(neverCounted, match.start) ?? spanAt(neverCounted, match.end - 1)) continue;
    if (links.some((link) => linksElsewhere(link, haystack.document, match))) continue;
    if (!needle.whole_sentence || isWholeSentence(haystack, match)) yield match;
  }
}

/** Adds the matches that overlap no earlier one. Each view gives its own in order, so one sort for each run is enough. */
function withNewPlaces(known: Span[], matches: Iterable<Span>): Span[] {
  let places = known;
  let run: Span[] = [];
  for (const match of matches) {
    const previous = run.at(-1);
    if (previous && (match.start < previous.end || match.start === previous.start)) {
      places = places.concat(run).sort(byStart);
      run = [];
    }
    // An empty match overlaps nothing, so it claims the characters beside it.
    const claimed =
      match.end > match.start ? match : { start: match.start - 1, end: match.end + 1 };
    if (spansIn(places, claimed).length === 0) run.push(match);
  }
  return places.concat(run).sort(byStart);
}

/** Where one of the two phrases of `between` stands. */
export const findMarker = (phrase: string, haystack: Haystack): Span[] =>
  findMatches({ phrase }, haystack, { inNumbers: true });

/**
 * Every place that matches, in order. Matches that overlap are one place.
 * Throws a TimeoutError when a pattern takes too long.
 */
export function findMatches(
  needle: Needle,
  haystack: Haystack,
  { hidden = false, any = false, inNumbers }: MatchOptions = {},
): Span[] {
  const collect = (): Span[] => {
    let places: Span[] = [];
    for (const written of wordingsOf(needle)) {
      if (hidden && !mayMatch(written, needle, haystack.document)) continue;
      const matches = matchesOf(written, needle, haystack, { hidden, inNumbers });
      if (any) {
        const [first] = matches;
        if (first) return [first];
      } else places = withNewPlaces(places, matches);
    }
    return places;
  };
  const { runtime } = haystack.document;
  return needle.pattern === undefined ? collect() : runtime.withinTime(LIMITS.patternMs, collect);
}
