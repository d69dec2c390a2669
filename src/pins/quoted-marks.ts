/** A pattern sees the emphasis, code and escape marks that it spells out. The others are layout to it. */
import { anyOf, sequence } from "../text/regex.js";
import { spansIn, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import { compilePattern, type Needle } from "./needle.js";

/** A text whose marks can be taken out, some or all. */
interface Marked {
  readonly text: string;
  readonly marks: readonly Span[];
  readonly without: (marks: readonly Span[]) => View;
}

/** How a pattern writes each kind of mark. An underscore inside a word is no mark. */
const KINDS = {
  "*": /\\\*|(?<!\\)\[[^\]]*\*/,
  "`": /`/,
  _: /(?<![a-z\d])_|_(?![a-z\d])/i,
  "\\": /\\\\/,
} as const;
/** What looks like a mark in a pattern, and is none. */
const NO_MARKS = sequence(
  [
    anyOf(
      /(?<!\\)\[(?![^\]]*[`*])[^\]]*(?:\w-\w|\\w)[^\]]*\]/, // a class of a name's characters: [A-Z_]
      /(?<!\\)\[(?=[\\*]*[-+])[-+*\\]+\]/, // a class of bullets: [-*]
      /(?<!\\\*)\\\*(?=\\\.[\w([\\]|\\?\/)|(?<=\/)\\\*(?!\\\*)/, // a glob: \*\.log, docs/\*
      /(?<=[ ^])\\\*(?=[ )$]|$)/, // a star that stands alone: git add \*
      /`\?/, // an optional backtick
    ),
  ],
  "g",
);
/** `\*\*Rule\*\*` */
const PAIR = /(\\\*\\\*|\\\*|`).+?\1/g;
/** `\*\*Rule`, as the letters before, the mark and the letters after. Escapes and classes are skipped. */
const BESIDE_WORD = /\\[a-z[]|\[[^\]]*\]|([a-z\d]*)((?:\\\*)+|`|_+)((?:[a-z\d](?![?*{]))*)/gi;
/** An escape, a class or a plain character. */
const ATOM = anyOf(/\\./, /\[(?:\\.|[^\]\\])*\]/, /[^()[\\]/);
const GROUP = sequence([/\(/, `${ATOM}*`, /\)/]);
/** Captures `(?<!(?:do )?not )`. Escapes are skipped. */
const LOOKAROUND = sequence([anyOf(/\\./, `(\\(\\?<?[!=]${anyOf(ATOM, GROUP)}*\\))`)], "g");

function quotedKinds(pattern: string): string[] {
  const bare = pattern.replace(NO_MARKS, " ");
  return Object.entries(KINDS).flatMap(([mark, written]) => (written.test(bare) ? [mark] : []));
}

/** Marks would hide from `(?<!not )` the word that it looks for, so such a pattern must never see marks that it does not quote. */
const rulesOut = (pattern: string): boolean => /\(\?<?!/.test(pattern);

/** Undefined for a piece that means nothing outside its pattern. */
function standingAlone(piece: string, needle: Needle): RegExp | undefined {
  if (/\||\\[1-9k]/.test(piece.replace(/\([^()]*\)/g, ""))) return undefined;
  try {
    const { source, flags } = compilePattern(piece, needle);
    return new RegExp(source, flags.replace("g", "y"));
  } catch {
    return undefined;
  }
}

/**
 * A pair such as `\*\*Rule\*\*`, or a mark beside a word, quotes the marks of the text that it matches.
 * A mark by itself quotes all of its kind.
 */
function quotedBy(
  pieces: readonly string[],
  needle: Needle,
  { marks, text, without }: Marked,
): Span[] {
  const quotes: RegExp[] = [];
  const take = (written: string, source = written): string => {
    const quote = standingAlone(source, needle);
    if (quote) quotes.push(quote);
    return quote ? " " : written;
  };
  const kinds = pieces
    .filter((piece) => quotedKinds(piece).length > 0)
    .map((piece) => piece.replace(PAIR, (pair) => take(pair)).replace(NO_MARKS, " "))
    .map((piece) =>
      piece.replace(BESIDE_WORD, (written, before?: string, mark?: string, after?: string) =>
        before || after ? take(written, `(?<=${before})${mark}(?=${after})`) : written,
      ),
    )
    .flatMap(quotedKinds);
  const ofKind = marks.filter(({ start, end }) =>
    kinds.some((kind) => text[start] === kind || text[end - 1] === kind),
  );
  if (quotes.length === 0) return ofKind;
  const view = without([]);
  const quoted: Span[][] = [];
  for (const mark of marks) {
    const { start, end } = view.fromSource(mark);
    for (const quote of quotes) {
      for (let at = start; at < end; at++) {
        quote.lastIndex = at;
        if (quote.test(view.text))
          quoted.push(spansIn(marks, view.toSource({ start: at, end: quote.lastIndex })));
      }
    }
  }
  return ofKind.concat(quoted.flat());
}

function quotingViews(pattern: string, needle: Needle, marked: Marked): View[] {
  const keeping = (kept: readonly Span[]): View => {
    const set = new Set(kept);
    return marked.without(marked.marks.filter((mark) => !set.has(mark)));
  };
  if (!rulesOut(pattern)) return [keeping(quotedBy([pattern], needle, marked))];
  const lookarounds: string[] = [];
  const consumed = pattern.replace(LOOKAROUND, (piece, lookaround?: string) =>
    lookaround && lookarounds.push(lookaround) ? " " : piece,
  );
  const around = quotedBy(lookarounds, needle, marked);
  const inside = quotedBy([consumed], needle, marked);
  if (inside.length === 0) return [keeping(around)];
  // A class that excludes a mark rules something out too, and needs that mark in sight.
  return [
    ...(/\[\^[^\]]*[`*]/.test(consumed) ? [] : [keeping(around)]),
    keeping([...around, ...inside]),
  ];
}

export interface QuotedMarks {
  /** Whether the pattern must be tried in these views alone, and not in the usual ones too. */
  readonly exclusive: boolean;
  /** The views of a text that keep only marks that the pattern quotes. */
  readonly viewsOf: (marked: Marked) => View[];
}

/** Undefined for a phrase, and for a pattern that needs only the usual views. */
export function quotedMarks(needle: Needle): QuotedMarks | undefined {
  const { pattern } = needle;
  if (pattern === undefined) return undefined;
  const exclusive = rulesOut(pattern);
  if (!exclusive && quotedKinds(pattern).length === 0) return undefined;
  return { exclusive, viewsOf: (marked) => quotingViews(pattern, needle, marked) };
}
