/** A pattern sees the emphasis, code and escape marks that it spells out. The others are layout to it. */
import { spanOfMatch, spansIn, type Span } from "../document/span.js";
import type { View } from "../document/view.js";
import { compilePattern, type Needle } from "./needle.js";

/** A text whose marks can be taken out, some or all. */
export interface Marked {
  readonly text: string;
  readonly marks: readonly Span[];
  readonly without: (marks: readonly Span[]) => View;
}

/** How a pattern writes each kind of mark. An underscore that follows a letter, or is listed with letters, is part of a name. */
const KINDS = { "*": /\\\*|(?<!\\)\[[^\]]*\*/, "`": /`/, _: /(?<![a-z\d_])_/i, "\\": /\\\\/ } as const;
const CLASS_OF_LETTERS = /(?<!\\)\[[^\]]*(?:\w-\w|\\w)[^\]]*\]/g;
const PAIR = /(\\\*\\\*|\\\*|`).+?\1/g;
const ATOM = String.raw`\\.|\[(?:\\.|[^\]\\])*\]|[^()[\\]`;
const LOOKAROUND = new RegExp(String.raw`\\.|(\(\?<?[!=](?:${ATOM}|\((?:${ATOM})*\))*\))`, "g");

export function quotedKinds(pattern: string): string[] {
  const bare = pattern.replace(CLASS_OF_LETTERS, (set) => set.replaceAll("_", ""));
  return Object.entries(KINDS).flatMap(([mark, written]) => (written.test(bare) ? [mark] : []));
}

/** Marks would hide from `(?<!not )` the word that it looks for, so such a pattern must never see marks that it does not quote. */
export const rulesOut = (pattern: string): boolean => /\(\?<?!/.test(pattern);

/** Undefined for a piece that means nothing outside its pattern. */
function compiled(piece: string, needle: Needle): RegExp | undefined {
  try {
    return compilePattern(piece, needle);
  } catch {
    return undefined;
  }
}

function standingAlone(piece: string, needle: Needle): RegExp | undefined {
  const whole = /\||\\[1-9k]/.test(piece.replace(/\([^()]*\)/g, "")) ? undefined : compiled(piece, needle);
  return whole && new RegExp(whole.source, whole.flags.replace("g", "y"));
}

/** A pair such as `\*\*Rule\*\*` quotes the marks of the text that it matches. A mark by itself quotes all of its kind. */
function quotedBy(pieces: readonly string[], needle: Needle, { marks, text, without }: Marked): Span[] {
  const pairs: RegExp[] = [];
  const kinds = pieces.flatMap((piece) =>
    quotedKinds(
      piece.replace(PAIR, (written) => {
        const pair = standingAlone(written, needle);
        if (pair) pairs.push(pair);
        return pair ? " " : written;
      }),
    ),
  );
  const ofKind = marks.filter(({ start, end }) => kinds.some((kind) => text[start] === kind || text[end - 1] === kind));
  if (pairs.length === 0) return ofKind;
  const view = without([]);
  const paired: Span[][] = [];
  for (const mark of marks) {
    const { start, end } = view.fromSource(mark);
    for (const pair of pairs) {
      for (let at = start; at < end; at++) {
        pair.lastIndex = at;
        if (pair.test(view.text)) paired.push(spansIn(marks, view.toSource({ start: at, end: pair.lastIndex })));
      }
    }
  }
  return ofKind.concat(paired.flat());
}

/** The views that keep only marks that the pattern quotes. */
export function quotingViews(pattern: string, needle: Needle, marked: Marked): View[] {
  const keeping = (kept: readonly Span[]): View => {
    const set = new Set(kept);
    return marked.without(set.size === 0 ? marked.marks : marked.marks.filter((mark) => !set.has(mark)));
  };
  if (!rulesOut(pattern)) return [keeping(quotedBy([pattern], needle, marked))];
  const lookarounds: string[] = [];
  const consumed = pattern.replace(LOOKAROUND, (piece, lookaround?: string) =>
    lookaround && lookarounds.push(lookaround) ? "(?:)" : piece,
  );
  const around = quotedBy(lookarounds, needle, marked);
  const inside = new Set(quotedBy([consumed], needle, marked));
  if (inside.size === 0) return [keeping(around)];
  // The `\*` of a glob must not keep the bold beside it, so what the pattern consumes is kept only inside its matches.
  const loose = keeping([...around, ...inside]);
  // A lookaround that fails on the whole file may hold in a scope, so a match without the lookarounds counts too.
  const matched = [pattern, consumed]
    .flatMap((source) => compiled(source, needle) ?? [])
    .flatMap((expression) => [...loose.text.matchAll(expression)])
    .flatMap((match) => spansIn(marked.marks, loose.toSource(spanOfMatch(match))))
    .filter((mark) => inside.has(mark));
  return matched.length === 0 ? [keeping(around)] : [keeping(around), keeping([...around, ...matched])];
}
