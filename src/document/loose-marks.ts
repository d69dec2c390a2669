/** Marks that an author meant, in places where the markdown parser sees none. */
import { byStart, spanAt, spanOfMatch, type Span } from "../text/span.js";

const CODE = /(?<!`)(`{1,2})(?!`)[^]{1,500}?(?<!`)\1(?!`)/g;
const RUN = /(?<![*\\])\*{1,3}(?!\*)|(?<![_\\])_{1,3}(?!_)/g;
const GLOB = /\/\*\*\/\*?|\*\*\/\*(?!\*)|(?<!\*)\*\.(?=\w)/g;
/** Between digits, `~~` is a range. */
const DOUBLE = { "*": /(?<![*\\])\*\*(?!\*)/g, "~": /(?<![~\\])~~(?!~|(?<=\d..)\d)/g } as const;
/** Chinese, Japanese and Korean letters and punctuation. */
const WIDE = /[\u3001-\u9fff\uac00-\ud7a3\uff01-\uff9f]/;
const DOUBLE_BESIDE_WIDE = new RegExp(`(?:\\*\\*|~~)(?:${WIDE.source}|(?<=${WIDE.source}..))`);
const PUNCTUATION = /[\p{P}\p{S}]/u;
const ONLY_ENDS = /[\p{Pe}，。、；：！？]/u;
const ONLY_STARTS = /\p{Ps}/u;

interface Pair extends Span {
  readonly width: number;
}

/**
 * CommonMark's test of whether a run of marks can be one end of a pair, from the characters on its two sides.
 * It wants a space outside where there is punctuation inside, so here a wide letter, whose scripts use no spaces, will do.
 */
function flanks(mark: string, inside = " ", outside = " "): boolean {
  if (/\s/.test(inside)) return false;
  const isApart = /\s/.test(outside) || PUNCTUATION.test(outside);
  if (mark === "_") return isApart;
  return isApart || !PUNCTUATION.test(inside) || WIDE.test(inside) || WIDE.test(outside);
}

/** The character beside a run, past the marks that are nested right inside it. */
const beside = (text: string, at: number, step: 1 | -1): string | undefined =>
  [0, 1, 2, 3]
    .map((distance) => text[at + step * distance])
    .find((character) => character !== "*" && character !== "~");

/** Pairs each run that can close with the nearest run like it that can open. */
function pairsOf(text: string, runs: readonly Span[]): Pair[] {
  const pairs: Pair[] = [];
  const open = new Map<string, number>();
  for (const { start, end } of runs) {
    const [before, run, after] = [text[start - 1], text.slice(start, end), text[end]];
    const mark = text.charAt(start);
    const from = open.get(run);
    if (
      from !== undefined &&
      flanks(mark, beside(text, start - 1, -1), after) &&
      !ONLY_STARTS.test(before ?? "")
    ) {
      pairs.push({ start: from, end, width: run.length });
      open.delete(run);
    } else if (flanks(mark, beside(text, end, 1), before) && !ONLY_ENDS.test(after ?? ""))
      open.set(run, start);
  }
  return pairs;
}

const endsOf = ({ start, end }: Span, width: number): Span[] => [
  { start, end: start + width },
  { start: end - width, end },
];

/** The emphasis and code marks of prose that is never parsed as markdown, such as a comment or a description. */
export function looseMarks(text: string, base = 0): Span[] {
  if (!/[*_`]/.test(text)) return [];
  const marks: Span[] = [];
  const prose = text.replace(CODE, (code, ticks: string, at: number) => {
    marks.push(...endsOf({ start: at, end: at + code.length }, ticks.length));
    return "`".repeat(code.length);
  });
  const runs = Array.from(
    prose.replace(GLOB, (glob) => "/".repeat(glob.length)).matchAll(RUN),
    (run) => spanOfMatch(run),
  );
  return marks
    .concat(pairsOf(prose, runs).flatMap((pair) => endsOf(pair, pair.width)))
    .map(({ start, end }) => ({ start: base + start, end: base + end }))
    .sort(byStart);
}

/**
 * The `**` or `~~` pairs that CommonMark leaves as text only for want of a space, as in `**注意：**不要`.
 * @param isTaken Whether the parser made something of the mark at an offset.
 */
export function unclosedPairs(
  text: string,
  mark: "*" | "~",
  blocks: readonly Span[],
  isTaken: (at: number) => boolean,
): Span[] {
  if (!text.includes(mark + mark) || !DOUBLE_BESIDE_WIDE.test(text)) return [];
  const runsByBlock = new Map<Span, Span[]>();
  for (const run of text.matchAll(DOUBLE[mark])) {
    const block = spanAt(blocks, run.index);
    if (!block || isTaken(run.index)) continue;
    const runs = runsByBlock.get(block) ?? [];
    runs.push(spanOfMatch(run));
    runsByBlock.set(block, runs);
  }
  const isBesideWide = (at: number): boolean =>
    WIDE.test(`${beside(text, at - 1, -1)}${beside(text, at + 2, 1)}`);
  return [...runsByBlock.values()]
    .flatMap((runs) => pairsOf(text, runs))
    .filter(({ start, end }) => isBesideWide(start) || isBesideWide(end - 2));
}

/** The two-character marks at the ends of each span. */
export const doubleMarks = (spans: readonly Span[]): Span[] =>
  spans.flatMap((span) => endsOf(span, 2));
