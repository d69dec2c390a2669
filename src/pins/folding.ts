/** Looks for a phrase or pattern with typography folded. */
import type { Document } from "../document/document.js";
import { inlineMarkup, looseCode, looseMarkup, withoutMarkup } from "../document/inline-markup.js";
import {
  ANY_DASH,
  foldCharacters,
  hasTypesetCharacter,
  TYPED_DASH,
  typographyEdits,
} from "../document/typography.js";
import { escapeRegExp } from "../text/messages.js";
import { perKey } from "../text/per-key.js";
import { hasLetterOrDigit } from "../text/regex.js";
import { spanAt, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import { compilePattern, matchesOf, searchFor, type Needle, type Search } from "./needle.js";

/** `\u2014`, `\u{2014}` or `\xa0` */
const ESCAPED_CODE = /\\(?:u([\da-f]{4})|u\{([\da-f]{1,4})\}|x([\da-f]{2}))/gi;
/** A class such as `[^\x00-\x7f]` or `\p{Pd}`, which tells typeset characters from plain ones. */
const TELLS_APART = /\\(?:x|u00)(?:7f|80)| -~|\\p\{(?:ASCII|P[dif]|Zs|Cf)\}/i;
const SPELLS_ENTITY = /&\S*\w;/;
/** An en or em dash with no space beside it. */
const TIGHT_DASH = /(?<=[^\s\u2013-\u2015])[\u2013-\u2015]{1,2}(?=[^\s\u2013-\u2015])/g;

/** With its characters plain, but for the entities in its code. */
export function plainPhrase(phrase: string): string {
  const code = looseCode(phrase);
  return foldCharacters(phrase, (at) => spanAt(code, at) !== undefined);
}

/** False for what is about the characters themselves: a ban on `—` must not hit a hyphen. */
export function isFolded(written: string, { raw, pattern }: Needle): boolean {
  if (raw) return false;
  if (pattern === undefined) return hasLetterOrDigit(plainPhrase(withoutMarkup(written)));
  const spelled = written.replace(ESCAPED_CODE, (_, a?: string, b?: string, c?: string) =>
    String.fromCharCode(parseInt(a ?? b ?? c ?? "", 16)),
  );
  return (
    !hasTypesetCharacter(spelled) && !TELLS_APART.test(written) && !SPELLS_ENTITY.test(written)
  );
}

/** The view itself when it has nothing to fold. */
const withPlainCharacters = perKey(({ code }: Document, view: View) =>
  view.edited(typographyEdits(view.text, (at) => spanAt(code, view.sourceStart(at)) !== undefined)),
);

const withPlainProse = perKey(({ code }: Document, view: View) =>
  view.edited(
    typographyEdits(view.text).filter(({ start }) => !spanAt(code, view.sourceStart(start))),
  ),
);

const withoutInlineMarkup = perKey((document: Document, view: View) => {
  const { frontmatter } = document;
  const yaml = frontmatter && view.fromSource(frontmatter.yaml);
  const inYaml = yaml ? looseMarkup(view.text.slice(yaml.start, yaml.end)) : [];
  const shift = yaml?.start ?? 0;
  const marks = inlineMarkup(document)
    .map((mark) => view.fromSource(mark))
    .concat(inYaml.map(({ start, end }) => ({ start: start + shift, end: end + shift })))
    .filter(({ start, end }) => end > start);
  return view.edited(marks);
});

/** Plain characters, and no inline markup. */
export const fullyFolded = (view: View, document: Document): View =>
  withPlainCharacters(document, withoutInlineMarkup(document, view));

/** The parts of a phrase between its dashes. Hyphens in code are no dash. */
function splitAtDashes(phrase: string): string[] {
  const plain = plainPhrase(
    phrase.normalize().replace(/\s+/g, " ").replace(TIGHT_DASH, outsideCode),
  );
  const code = looseCode(plain);
  const parts: string[] = [];
  let at = 0;
  for (const { start, end } of matchesOf(TYPED_DASH, plain)) {
    if (spanAt(code, start)) continue;
    parts.push(plain.slice(at, start));
    at = end;
  }
  return [...parts, plain.slice(at)];
}

/** Spaces a tight dash, so that it is not taken for a hyphen once it is plain. */
const outsideCode = (dash: string, at: number, phrase: string): string =>
  spanAt(looseCode(phrase), at) ? dash : " - ";

/** A dash in a phrase matches one that is typed or spaced in any way. Undefined when folding leaves the phrase as it is. */
function phraseSearch(phrase: string, written: string, needle: Needle): Search | undefined {
  const parts = splitAtDashes(phrase);
  const [first = ""] = parts;
  if (parts.length === 1) return first === written ? undefined : searchFor(first, needle);
  const source = parts.map((part) => part.trim().split(/\s+/).map(escapeRegExp).join("\\s+"));
  const expression = new RegExp(source.join(ANY_DASH.source), needle.ignore_case ? "gi" : "g");
  return (text) => matchesOf(expression, text);
}

/** A search of `view`, which is `base` or a fold of it. */
export interface FoldedSearch {
  readonly base: View;
  readonly view: View;
  readonly search: Search;
}

/**
 * The searches that folding adds to those of the needle as written in `views`.
 * @param isBan A ban also hits code that differs from it in typography.
 */
export function* foldedSearches(
  written: string,
  needle: Needle,
  search: Search,
  views: readonly View[],
  document: Document,
  isBan: boolean,
): Generator<FoldedSearch> {
  const isPattern = needle.pattern !== undefined;
  // A phrase's code is compared once it has matched. A pattern has no text to compare.
  const plain = isPattern && !isBan ? withPlainProse : withPlainCharacters;
  const fully: typeof plain = (_, view) => plain(document, withoutInlineMarkup(document, view));
  const folds = [{ fold: fully, words: withoutMarkup(written) }];
  // What quotes a part of a link or a tag needs it in sight.
  if (isPattern || /[[\]()<>]/.test(written)) folds.push({ fold: plain, words: written });
  const searched = new Set(views);
  for (const { fold, words } of folds) {
    const own = isPattern ? undefined : phraseSearch(words, written, needle);
    for (const base of views) {
      const view = fold(document, base);
      if (own) yield { base, view, search: own };
      else if (!searched.has(view)) {
        searched.add(view);
        yield { base, view, search };
      }
    }
  }
}

/** A negative lookaround's opening, or an escape or a class, which hold none. */
const NEGATIVE_LOOKAROUND = /\\.|\[(?:\\.|[^\]\\])*\]|(\(\?<?)!/g;

/** Whether a negative lookaround refuses the match that starts at a source offset, inside a scope's span. */
export type Refusal = (base: View, span: Span, start: number) => boolean;

/**
 * What a lookaround rules out may show in one fold only: `(?<!don't )` needs the apostrophe plain, and `(?!.*\.sh)`
 * needs a link's target. So a match stands only if no fold refuses it. Undefined for a pattern with no such lookaround.
 */
export function refusalFor(needle: Needle, document: Document): Refusal | undefined {
  const { pattern = "" } = needle;
  // An empty first alternative makes each lookaround always true, and keeps the groups' numbers.
  const lenient = pattern.replace(NEGATIVE_LOOKAROUND, (piece, opening?: string) =>
    opening ? `${opening}=|` : piece,
  );
  if (lenient === pattern) return undefined;
  const testFor = (source: string): ((text: string, at: number) => boolean) => {
    const compiled = compilePattern(source, needle);
    const sticky = new RegExp(compiled, compiled.flags.replace("g", "y"));
    return (text, at) => {
      sticky.lastIndex = at;
      return sticky.test(text);
    };
  };
  const [matches, wouldMatch] = [testFor(pattern), testFor(lenient)];
  return (base, span, start) => {
    const folds = new Set([withPlainCharacters(document, base), fullyFolded(base, document)]);
    if (folds.size === 1 && folds.has(base)) return false;
    return [...folds].some((view) => {
      const range = view.fromSource(span);
      const text = view.text.slice(range.start, range.end);
      const at = view.fromSource({ start, end: start }).start - range.start;
      return !matches(text, at) && wouldMatch(text, at);
    });
  };
}
