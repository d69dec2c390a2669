/** Marks that an author meant, in places where the markdown parser sees none. */
import type { Block } from "./outline.js";
import { byStart, spanAt, spanOfMatch, type Span } from "./span.js";

const CODE = /(?<!`)(`{1,2})(?!`)[^]{1,500}?(?<!`)\1(?!`)/g;
const EMPHASIS = /(?<![\w*/\\])(\*{1,3}|_{1,2})(?=([^\s*_/.,)][^]{0,500}?(?<![\s*\\]))\1(?![\w*]))/g;
const BESIDE_WIDE_PUNCTUATION = /(?:\*\*|~~)(?:[\u3001-\u303f\uff01-\uff65]|(?<=[\u3001-\u303f\uff01-\uff65]..))/;

const endsOf = ({ start, end }: Span, width: number): Span[] => [
  { start, end: start + width },
  { start: end - width, end },
];

/** The emphasis and code marks of text that is never parsed as markdown, such as a comment or a YAML value. */
export function looseMarks(text: string, base = 0): Span[] {
  if (!/[*_`]/.test(text)) return [];
  const marks: Span[] = [];
  const prose = text.replace(CODE, (code, ticks: string, at: number) => {
    marks.push(...endsOf({ start: base + at, end: base + at + code.length }, ticks.length));
    return "x".repeat(code.length);
  });
  for (const { index, 1: mark, 2: inner } of prose.matchAll(EMPHASIS))
    marks.push(...endsOf({ start: base + index, end: base + index + inner!.length + 2 * mark!.length }, mark!.length));
  return marks.sort(byStart);
}

/**
 * Chinese and Japanese put no space after punctuation, and CommonMark then refuses to close `**注意：**不要`.
 * These are the `**` or `~~` that it left as text, paired within each block.
 * @param isTaken Whether the parser made something of the mark at an offset.
 */
export function unclosedPairs(text: string, mark: "*" | "~", blocks: readonly Block[], isTaken: (at: number) => boolean): Span[] {
  if (!text.includes(mark + mark) || !BESIDE_WIDE_PUNCTUATION.test(text)) return [];
  const pairs: Span[] = [];
  let open: { start: number; block: Block } | undefined;
  for (const run of text.matchAll(mark === "*" ? /(?<![*\\])\*\*(?!\*)/g : /(?<![~\\])~~(?!~)/g)) {
    const { start, end } = spanOfMatch(run);
    const block = spanAt(blocks, start);
    if (!block || isTaken(start)) continue;
    if (open?.block === block && /\S/.test(text[start - 1]!)) {
      pairs.push({ start: open.start, end });
      open = undefined;
    } else if (/[^\s/]/.test(text[end] ?? " ")) open = { start, block };
  }
  return pairs;
}

/** The two-character marks at the ends of each span. */
export const doubleMarks = (spans: readonly Span[]): Span[] => spans.flatMap((span) => endsOf(span, 2));
