/** Fits text to a terminal's columns. */
import stringWidth from "fast-string-width";

/** ASCII, accented Latin letters, dashes, quotes, the ellipsis and box lines: one column each. */
const NARROW = /^[ -~\u00c0-\u024f\u2010-\u2027\u2500-\u259f]*$/;

/** Most text is narrow, and so need not pay for compiling the library's Unicode patterns. */
export const widthOf = (text: string): number =>
  NARROW.test(text) ? text.length : stringWidth(text);

/** How many characters fit in `width`, found by halving. `take` gives that many of them. */
function countFitting(most: number, width: number, take: (count: number) => string[]): number {
  let [fits, tooMany] = [0, most + 1];
  while (tooMany - fits > 1) {
    const middle = (fits + tooMany) >> 1;
    if (widthOf(take(middle).join("")) <= width) fits = middle;
    else tooMany = middle;
  }
  return fits;
}

/** The start of a text and an ellipsis, in at most `width` columns and characters. */
export function keepStart(text: string, width: number): string {
  const characters = [...text];
  const take = (count: number): string[] => characters.slice(0, count);
  return `${take(countFitting(width - 1, width - 1, take)).join("")}…`;
}

/** An ellipsis and the end of a text, in at most `width` columns. */
export function keepEnd(text: string, width: number): string {
  const characters = [...text];
  const take = (count: number): string[] =>
    characters.slice(Math.max(0, characters.length - count));
  return `…${take(countFitting(width, width - 1, take)).join("")}`;
}

/** Cuts or pads to exactly `width` columns. */
export function fit(text: string, width: number): string {
  const shown = widthOf(text) > width ? keepStart(text, width) : text;
  return shown + " ".repeat(Math.max(0, width - widthOf(shown)));
}

/** Any space but one in a command of ours, which would not survive pasting if it were broken. */
const BREAK = / (?<!`skillpin [^`]{0,300})/;

/** Breaks at spaces. The first line has `used` columns taken already, and the others get `indent`. */
export function wrap(text: string, columns: number | undefined, used = 0, indent = 0): string {
  if (columns === undefined) return text;
  let at = used;
  return text
    .split(BREAK)
    .map((word, index) => {
      const width = widthOf(word);
      const breaks = index > 0 && at + 1 + width > columns && !word.startsWith("::");
      at = breaks ? indent + width : at + width + Number(index > 0);
      return index === 0 ? word : `${breaks ? `\n${" ".repeat(indent)}` : " "}${word}`;
    })
    .join("");
}

/** A character, with the styles that start or end there. Colons stay with it: `::` must not start a line. */
const PAINTED_CHARACTER = /(?:\x1b\[[\d;]*m)*.\p{M}*(?::|\x1b\[0m)*/gu;

/** Cuts each word that is wider than a whole line into pieces that `wrap` will put on lines of their own. */
export function splitLongWords(text: string, width: number): string {
  return text.replace(/[^ ]+/g, (word) => {
    if (widthOf(word) <= width) return word;
    let used = 0;
    return word.replace(PAINTED_CHARACTER, (character) => {
      const needed = widthOf(character);
      const isFull = used > 0 && used + needed > width;
      used = isFull ? needed : used + needed;
      return isFull ? ` ${character}` : character;
    });
  });
}
