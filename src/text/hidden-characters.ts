/** Characters that a reviewer cannot see, and that change what a model reads. */
import { spanOfMatch, type Span } from "./span.js";

export interface HiddenCharacters extends Span {
  readonly kind: "direction" | "tag" | "zeroWidth";
}

/** The flag of a region, such as Scotland's, is a black flag and the region's code in tags. */
const FLAG = /\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,6}\u{e007f}/u;
const TAGS = /[\u{e0000}-\u{e007f}]+/u;
const OVERRIDE = /[\u202d\u202e]/u;
const ZERO_WIDTH = /[\u200b-\u200d\u2060\ufeff]+/u;
/** As text, since making an expression of it would slow every start. */
const LATIN = String.raw`\p{Script=Latin}`;

/** Far quicker than the search itself. Every tag starts with the surrogate U+DB40. */
const ANY_SIGN = /[\u200b-\u200d\u202d\u202e\u2060\ufeff\udb40]/;

const SEARCH = [
  FLAG.source,
  `(?<tag>${TAGS.source})`,
  `(?<direction>${OVERRIDE.source})`,
  `(?<=${LATIN})(?<zeroWidth>${ZERO_WIDTH.source})(?=${LATIN})`,
].join("|");

const KINDS = ["direction", "tag", "zeroWidth"] as const;

export function* findHiddenCharacters(text: string): Generator<HiddenCharacters> {
  if (!ANY_SIGN.test(text)) return;
  for (const match of text.matchAll(new RegExp(SEARCH, "gu"))) {
    const kind = KINDS.find((each) => match.groups?.[each]);
    if (kind) yield { ...spanOfMatch(match), kind };
  }
}

/** Emoji and the scripts that need joiners have them only after a character beyond Latin. */
const NEEDLESS_JOINER = /(?<![^\0-\u024f])[\u200c\u200d]+/u;
const INVISIBLE = new RegExp(
  `(${FLAG.source})|${TAGS.source}|${NEEDLESS_JOINER.source}|[\\u200b\\u2060\\ufeff]`,
  "gu",
);

const hexOf = (character: string): string =>
  (character.codePointAt(0) ?? 0).toString(16).padStart(4, "0");

/** The first character of a text, as in `U+200B`. */
export const codePointOf = (text: string): string => `U+${hexOf(text).toUpperCase()}`;

/** Writes tags and zero-width characters as escapes, apart from those that a picture or a script needs. */
export function reveal(text: string): string {
  const escape = (character: string): string =>
    character.length > 1 ? `\\u{${hexOf(character)}}` : `\\u${hexOf(character)}`;
  return text.replace(INVISIBLE, (run, flag?: string) => flag ?? Array.from(run, escape).join(""));
}
