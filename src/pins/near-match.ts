/** Finds what a phrase that no longer matches has become. */
import { diffArrays } from "diff";
import type { Document } from "../document/document.js";
import { foldCharacters } from "../document/typography.js";
import { asRemnantOf, nearestRunTo, type Run } from "../prose/alignment.js";
import { sentencesIn } from "../passages/sentences.js";
import { writtenWordsOf, type WrittenWord } from "../prose/tokens.js";
import { Attached } from "../text/attached.js";
import { oneLine } from "../text/messages.js";
import { intersect, spanAt, spansIn, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import type { Haystack } from "./match.js";

export interface NearMatch extends Span {
  /** The words as a pin would quote them. */
  readonly text: string;
  /** From 0, the same words, to 1. */
  readonly cost: number;
}

const MAX_WORDS = 400;

/** Keeps inline code, which a reviewer expects to see in a pin, and drops emphasis, which comes and goes. */
export const quotingView = (document: Document): View =>
  document.view({ marks: "emphasis", comments: true, struck: true });

/** The words' spans are in the quoting view. */
const indexed = new Attached<Document, WrittenWord[]>();

function wordsIn(document: Document): WrittenWord[] {
  let words = indexed.get(document);
  if (!words) indexed.set(document, (words = writtenWordsOf(quotingView(document).text)));
  return words;
}

/** The longest sentence that is all that is left of the words. */
function findRemnant(wanted: readonly string[], { document, spans }: Haystack): Run | undefined {
  const view = quotingView(document);
  return spans
    .flatMap((span) => sentencesIn(document, span))
    .filter(({ block }) => block.kind !== "heading")
    .flatMap((each) => asRemnantOf(wanted, spansIn(wordsIn(document), view.fromSource(each))) ?? [])
    .sort((a, b) => a.cost - b.cost)[0];
}

/** The nearest run of words inside one block, if any is near. */
export function findNearMatch(
  phrase: string,
  { document, spans }: Haystack,
): NearMatch | undefined {
  const wanted = writtenWordsOf(phrase.normalize()).map((word) => word.key);
  if (wanted.length === 0 || wanted.length > MAX_WORDS) return undefined;
  const nearestRun = nearestRunTo(wanted);
  const view = quotingView(document);
  const { frontmatter, outline } = document;
  const blocks = frontmatter ? [frontmatter.yaml, ...outline.blocks] : outline.blocks;
  let best: Run | undefined;
  for (const part of intersect(spans, blocks)) {
    const run = nearestRun(spansIn(wordsIn(document), view.fromSource(part)));
    if (run && run.cost < (best?.cost ?? Infinity)) best = run;
  }
  best ??= findRemnant(wanted, { document, spans });
  if (!best) return undefined;
  const span = withWholeCode(phrase, document, withPunctuation(phrase, view.text, best));
  return {
    ...view.toSource(span),
    text: oneLine(view.text.slice(span.start, span.end)),
    cost: best.cost,
  };
}

/** Takes in the punctuation at a run's ends where the phrase has some there too. */
function withPunctuation(phrase: string, text: string, { start, end }: Span): Span {
  const words = writtenWordsOf(phrase);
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

/** The Greek and Cyrillic blocks, which hold the letters that pass for Latin ones. */
const LATIN_LOOKING = /[\u0370-\u052f]/;

function looksAlike(a: string, b: string): boolean {
  const plain = (word: string): string => foldCharacters(word).normalize("NFKC");
  const [left, right] = [plain(a), plain(b)];
  if (left.length !== right.length) return false;
  if (left === right) return a !== b;
  const isMixed = (x: string, y: string): boolean => /[a-z]/i.test(x) && LATIN_LOOKING.test(y);
  const pairs = left.split("").map((x, at) => [x, right.charAt(at)] as const);
  return (
    pairs.some(([x, y]) => x === y) &&
    pairs.every(([x, y]) => x === y || isMixed(x, y) || isMixed(y, x))
  );
}

/** Names the characters that tell look-alike words apart: ` (U+2019)`. */
function codePointNote(removed: readonly string[], added: readonly string[]): string {
  const onlyIn = (word: string, other: string): string[] =>
    Array.from(word).filter((character) => character > "\x7f" && !other.includes(character));
  const characters = removed.flatMap((was, at) => {
    const now = added[at] ?? "";
    return looksAlike(was, now) ? [...onlyIn(was, now), ...onlyIn(now, was)] : [];
  });
  const names = [...new Set(characters)].map(
    (character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
  );
  return names.length === 0 ? "" : ` (${names.join(", ")})`;
}

/** Marks the changed words as git does: `[-old-]{+new+}`. Long runs of unchanged words are cut short. */
export function wordDiff(was: string, now: string): string {
  const changes = diffArrays(oneLine(was).split(" "), oneLine(now).split(" "));
  const parts = changes.map(({ value, added, removed }, index) => {
    if (removed) return `[-${value.join(" ")}-]`;
    if (added) {
      const before = changes[index - 1];
      return `{+${value.join(" ")}+}${before?.removed ? codePointNote(before.value, value) : ""}`;
    }
    if (value.length <= 12) return value.join(" ");
    return [
      ...(index > 0 ? value.slice(0, 5) : []),
      "…",
      ...(index < changes.length - 1 ? value.slice(-5) : []),
    ].join(" ");
  });
  return parts.join(" ").replaceAll("-] {+", "-]{+");
}
