/** Narrows a stretch of text to the run of words that a phrase has become. */
import type { Document } from "../document/document.js";
import { sentencesIn } from "../passages/sentences.js";
import { asRemnantOf, nearestRunTo } from "../prose/alignment.js";
import { wordsIn } from "../prose/tokens.js";
import { oneLine } from "../text/messages.js";
import { spanAt, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import type { Place } from "./places.js";

export interface Near extends Place {
  /** From 0, the same words, to 1. */
  readonly cost: number;
}

const MAX_WORDS = 400;

/** Keeps inline code, which a reviewer expects to see in a pin, and drops emphasis, which comes and goes. */
const quotingView = (document: Document): View =>
  document.view({ marks: "emphasis", comments: true, struck: true });

/** The words as a pin would quote them. */
export const quoteAt = ({ document, span }: Place): string =>
  oneLine(quotingView(document).slice(span));

/** Takes in the punctuation at a run's ends where the phrase has some there too. */
function withPunctuation(phrase: string, text: string, { start, end }: Span): Span {
  const words = wordsIn(phrase);
  const before = phrase.slice(0, words[0]?.start);
  const after = phrase.slice(words.at(-1)?.end);
  const isAmong = (punctuation: string, at: number): boolean =>
    /\S/.test(text.charAt(at)) && punctuation.includes(text.charAt(at));
  while (isAmong(before, start - 1)) start--;
  while (isAmong(after, end)) end++;
  return { start, end };
}

/** A phrase that quotes code whole has become all of that code: "`.env*`", and not "`.env". */
function withWholeCode(phrase: string, document: Document, span: Span): Span {
  if (!phrase.includes("`")) return span;
  const view = quotingView(document);
  const codeAt = (at: number): Span => {
    const code = spanAt(document.outline.codeSpans, view.sourceStart(at));
    return code ? view.fromSource(code) : span;
  };
  return { start: codeAt(span.start).start, end: codeAt(span.end - 1).end };
}

/** Gives a way to narrow a place to the run that is nearest to the phrase, if one is near. */
export function narrowingTo(phrase: string): (place: Place) => Near | undefined {
  const wanted = wordsIn(phrase.normalize()).map(({ key }) => key);
  if (wanted.length === 0 || wanted.length > MAX_WORDS) return () => undefined;
  const nearestRun = nearestRunTo(wanted);
  return ({ file, document, span }) => {
    const view = quotingView(document);
    const { start, end } = view.fromSource(span);
    const words = wordsIn(view.text.slice(start, end));
    // A heading often repeats the start of a rule that stood under it.
    const isProse = sentencesIn(document, span).length > 0;
    const run = nearestRun(words) ?? (isProse ? asRemnantOf(wanted, words) : undefined);
    if (!run) return undefined;
    const found = { start: start + run.start, end: start + run.end };
    const whole = withWholeCode(phrase, document, withPunctuation(phrase, view.text, found));
    return { file, document, span: view.toSource(whole), cost: run.cost };
  };
}
