/** Characters that a reviewer cannot see, and that change what a model reads. */

/** The flag of a region, such as Scotland's, is a black flag and the region's code in tags. */
const FLAG = /\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,6}\u{e007f}/u;
const TAGS = /[\u{e0000}-\u{e007f}]+/u;

/** Emoji and the scripts that need joiners have them only after a character beyond Latin. */
const NEEDLESS_JOINER = /(?<![^\0-\u024f])[\u200c\u200d]+/u;
const INVISIBLE = new RegExp(
  `(${FLAG.source})|${TAGS.source}|${NEEDLESS_JOINER.source}|[\\u200b\\u2060\\ufeff]`,
  "gu",
);

const hexOf = (character: string): string =>
  (character.codePointAt(0) ?? 0).toString(16).padStart(4, "0");

/** Writes tags and zero-width characters as escapes, apart from those that a picture or a script needs. */
export function reveal(text: string): string {
  const escape = (character: string): string =>
    character.length > 1 ? `\\u{${hexOf(character)}}` : `\\u${hexOf(character)}`;
  return text.replace(INVISIBLE, (run, flag?: string) => flag ?? Array.from(run, escape).join(""));
}
