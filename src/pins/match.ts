/** Finds phrases and patterns in a document. */
import type { Document } from "../document/document.js";
import { descriptionOf } from "../document/prose-values.js";
import { sentencesIn } from "../prose/sentences.js";
import { LIMITS, withinTime } from "../text/limits.js";
import { byStart, spanAt, spansIn, type Span } from "../text/span.js";
import { View } from "../text/view.js";
import { phrasesOf, searchFor, type Needle } from "./needle.js";
import { isPlainlyAbsent, speltOut } from "./shortcuts.js";
import { descriptionViews, fileViews } from "./views.js";

/** Where to look: sorted, disjoint spans of a document, or its parsed description. */
export interface Haystack {
  readonly document: Document;
  readonly spans: readonly Span[];
  readonly description?: boolean;
}

export interface MatchOptions {
  /** Also match inside comments and struck text, as a ban does. */
  readonly hidden?: boolean;
  /** Stop at any match, which need not be the earliest. */
  readonly any?: boolean;
}

function* viewsFor(
  written: string,
  needle: Needle,
  { document, spans, description }: Haystack,
  { hidden }: MatchOptions,
): Generator<View> {
  if (description) return yield* descriptionViews(written, needle, document);
  if (needle.raw) return yield new View(document.text, []);
  yield* fileViews(written, needle, document, hidden);
  const yaml = document.frontmatter?.yaml;
  if (yaml && spansIn(spans, yaml).length > 0 && /\n[ \t]|[*`\\]|''/.test(document.slice(yaml)))
    yield* descriptionViews(written, needle, document);
}

function* candidates(
  written: string,
  needle: Needle,
  haystack: Haystack,
  options: MatchOptions,
): Generator<Span> {
  const isPlainPhrase = needle.pattern === undefined && !needle.raw && !haystack.description;
  const spelt =
    isPlainPhrase && options.any ? speltOut(written, haystack.document, haystack.spans) : undefined;
  if (spelt) yield spelt;
  if (isPlainPhrase && !needle.ignore_case && isPlainlyAbsent(written, haystack.document)) return;
  const search = searchFor(written, needle);
  for (const view of viewsFor(written, needle, haystack, options)) {
    for (const span of haystack.spans) {
      const range = view.fromSource(span);
      if (range.start === range.end && view.text !== "") continue;
      for (const { start, end } of search(view.text.slice(range.start, range.end)))
        yield view.toSource({ start: range.start + start, end: range.start + end });
    }
  }
  if (isPlainPhrase && /[*_`]/.test(written))
    yield* throughAddedMarks(written, needle, haystack, options);
}

/** A phrase that quotes some marks still matches when more are added: `**Done:** all` in `**Done:** *all*`. */
function* throughAddedMarks(
  phrase: string,
  needle: Needle,
  { document, spans }: Haystack,
  { hidden }: MatchOptions,
): Generator<Span> {
  if (document.marks.length === 0) return;
  const view = document.view({
    comments: !hidden && !phrase.includes("<!--"),
    struck: !hidden && !phrase.includes("~~"),
  });
  const fold = (character: string): string =>
    needle.ignore_case ? character.toLowerCase() : character;
  const wanted = phrase.normalize().trim().replace(/\s+/g, " ");
  const endOfMatch = (start: number, limit: number): number => {
    let at = start;
    for (let index = 0; index < wanted.length; at++) {
      const character = view.text[at];
      if (character === undefined || at >= limit) return -1;
      if (/\s/.test(character)) {
        if (wanted[index] === " ") index++;
        else if (wanted[index - 1] !== " ") return -1;
      } else if (fold(character) === fold(wanted[index]!)) index++;
      else if (!"*_`\\".includes(character) || !spanAt(document.marks, view.sourceStart(at)))
        return -1;
    }
    return at;
  };
  for (const span of spans) {
    const range = view.fromSource(span);
    for (const first of searchFor(wanted[0]!, needle)(view.text.slice(range.start, range.end))) {
      const end = endOfMatch(range.start + first.start, range.end);
      if (end > 0) yield view.toSource({ start: range.start + first.start, end });
    }
  }
}

const CLOSING_PUNCTUATION = /(?<=[^\s.!?:;,])[.!?:;,。！？]{1,3}$/;

/** Whether nothing but markup comes before the match in its sentence, and nothing but closing punctuation after. */
function isWholeSentence({ document, description }: Haystack, match: Span): boolean {
  if (description) {
    const view = descriptionOf(document)!.views.at(-1)!;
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
  const after = last.prose.slice(Math.max(0, end - last.offset));
  return start <= first.offset && /^[.!?:;,。！？]*$/.test(after);
}

/**
 * Every place that matches, in order. Matches that overlap are one place.
 * Throws a TimeoutError when a pattern takes too long.
 */
export function findMatches(
  needle: Needle,
  haystack: Haystack,
  options: MatchOptions = {},
): Span[] {
  const collect = (): Span[] => {
    const sources = needle.pattern === undefined ? phrasesOf(needle) : [needle.pattern];
    let places: Span[] = [];
    for (const source of sources) {
      const written =
        needle.whole_sentence && needle.pattern === undefined
          ? source.trim().replace(CLOSING_PUNCTUATION, "") || source
          : source;
      // Each view gives its matches in order, so they are added a run at a time.
      let run: Span[] = [];
      const flush = (): void => {
        if (run.length > 0) places = places.concat(run).sort(byStart);
        run = [];
      };
      for (const match of candidates(written, needle, haystack, options)) {
        if (needle.whole_sentence && !isWholeSentence(haystack, match)) continue;
        if (options.any) return [match];
        const previous = run.at(-1);
        if (previous && (match.start < previous.end || match.start === previous.start)) flush();
        const probe =
          match.end > match.start ? match : { start: match.start - 1, end: match.end + 1 };
        if (spansIn(places, probe).length === 0) run.push(match);
      }
      flush();
    }
    return places;
  };
  if (needle.pattern === undefined) return collect();
  return withinTime(LIMITS.patternMs, collect);
}
