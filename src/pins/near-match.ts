/** Finds the run of words that is nearest to a phrase, by edit distance over words. */
import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";
import type { Document } from "../document/document.js";
import { oneLine } from "../text/messages.js";
import { spansIn, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import type { Haystack } from "./match.js";

export interface NearMatch extends Span {
  /** The words as a pin would quote them. */
  readonly text: string;
  /** From 0, the same words, to 1. */
  readonly cost: number;
}

/** The span is in the view. */
interface Word extends Span {
  readonly key: string;
}

const MAX_COST = 0.4;
const FUNCTION_WORD =
  /^(?:a|an|and|are|as|at|be|by|do|for|from|if|in|is|it|its|must|never|not|of|on|or|that|the|this|to|when|with|you|always)$/;

/** Keeps inline code, which a reviewer expects to see in a pin, and drops emphasis, which comes and goes. */
export const quotingView = (document: Document): View =>
  document.view({ marks: "emphasis", comments: true, struck: true });

function wordsOf(text: string): Word[] {
  return Array.from(
    text.matchAll(/[0-9A-Za-z\u00c0-\u1fff]+(?:['’][a-z]+)?|[\u3040-\ud7af]/g),
    (word) => ({
      key: word[0].toLowerCase(),
      start: word.index,
      end: word.index + word[0].length,
    }),
  );
}

const indexed = new WeakMap<Document, Word[]>();

function wordsIn(document: Document): Word[] {
  let words = indexed.get(document);
  if (!words) indexed.set(document, (words = wordsOf(quotingView(document).text)));
  return words;
}

/** What it costs to read one word as another: a new ending or a slip of the keys is half a change. */
function changeCost(a: string, b: string): number {
  if (a === b) return 0;
  if (a[0] !== b[0] || Math.min(a.length, b.length) < 4 || Math.abs(a.length - b.length) > 3)
    return 1;
  return distance(a, b) <= Math.max(a.length, b.length) / 3 ? 0.5 : 1;
}

/** Sellers' algorithm: the cheapest way to turn `wanted` into some run of `words`. */
function bestRun(
  wanted: readonly string[],
  words: readonly Word[],
): { from: number; to: number; edits: number } {
  const costs = Float64Array.from({ length: wanted.length + 1 }, (_, i) => i);
  const starts = new Int32Array(wanted.length + 1);
  let best = { from: 0, to: 0, edits: Infinity };
  words.forEach(({ key }, at) => {
    let diagonal = 0;
    let diagonalStart = at;
    starts[0] = at + 1;
    for (let i = 1; i <= wanted.length; i++) {
      const [changed, added, dropped] = [
        diagonal + changeCost(wanted[i - 1]!, key),
        costs[i]! + 0.75,
        costs[i - 1]! + 1,
      ];
      const least = Math.min(changed, added, dropped);
      const start =
        least === changed ? diagonalStart : least === added ? starts[i]! : starts[i - 1]!;
      diagonal = costs[i]!;
      diagonalStart = starts[i]!;
      costs[i] = least;
      starts[i] = start;
    }
    // Of equal costs, changed last words say more than dropped ones.
    if (
      costs[wanted.length]! < best.edits ||
      (costs[wanted.length] === best.edits && starts[wanted.length] === best.from)
    )
      best = { from: starts[wanted.length]!, to: at + 1, edits: costs[wanted.length]! };
  });
  return best;
}

/** The nearest run of words inside one block, if any is near. Only blocks that share enough words are aligned. */
export function findNearMatch(
  phrase: string,
  { document, spans }: Haystack,
): NearMatch | undefined {
  const wanted = wordsOf(phrase.normalize()).map((word) => word.key);
  if (wanted.length === 0 || wanted.length > 400) return undefined;
  const vocabulary = new Set(wanted);
  const content = [...vocabulary].filter((key) => !FUNCTION_WORD.test(key));
  const view = quotingView(document);
  let best: { run: Word[]; cost: number } | undefined;
  for (const span of spans) {
    const blocks = spansIn(
      [
        ...(document.frontmatter ? [document.frontmatter.yaml] : []),
        ...spansIn(document.outline.blocks, span),
      ],
      span,
    );
    for (const block of blocks) {
      const words = spansIn(
        wordsIn(document),
        view.fromSource({
          start: Math.max(block.start, span.start),
          end: Math.min(block.end, span.end),
        }),
      );
      let shared = 0;
      for (const { key } of words) if (vocabulary.has(key)) shared++;
      if (shared < Math.floor(wanted.length * 0.4)) continue;
      const { from, to, edits } = bestRun(wanted, words);
      const cost = edits / wanted.length;
      if (cost > MAX_COST || cost >= (best?.cost ?? Infinity)) continue;
      const run = words.slice(from, to);
      const kept = content.filter((key) => run.some((word) => changeCost(key, word.key) < 1));
      if (kept.length * 2 >= content.length) best = { run, cost };
    }
  }
  if (!best) return undefined;
  const span = withPunctuation(phrase, view.text, {
    start: best.run[0]!.start,
    end: best.run.at(-1)!.end,
  });
  return {
    ...view.toSource(span),
    text: oneLine(view.text.slice(span.start, span.end)),
    cost: best.cost,
  };
}

/** Takes in the punctuation at a run's ends where the phrase has some there too. */
function withPunctuation(phrase: string, text: string, { start, end }: Span): Span {
  const words = wordsOf(phrase);
  const before = phrase.slice(0, words[0]?.start).trim();
  const after = phrase.slice(words.at(-1)?.end).trim();
  while (start > 0 && before.includes(text[start - 1]!) && /\S/.test(text[start - 1]!)) start--;
  while (end < text.length && after.includes(text[end]!) && /\S/.test(text[end]!)) end++;
  return { start, end };
}

/** Marks the changed words as git does: `[-old-]{+new+}`. Long runs of unchanged words are cut short. */
export function wordDiff(was: string, now: string): string {
  const changes = diffArrays(oneLine(was).split(" "), oneLine(now).split(" "));
  const parts = changes.map(({ value, added, removed }, index) => {
    if (added || removed) return added ? `{+${value.join(" ")}+}` : `[-${value.join(" ")}-]`;
    if (value.length <= 12) return value.join(" ");
    return [
      ...(index > 0 ? value.slice(0, 5) : []),
      "…",
      ...(index < changes.length - 1 ? value.slice(-5) : []),
    ].join(" ");
  });
  return parts.join(" ").replaceAll("-] {+", "-]{+");
}
