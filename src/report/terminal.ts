/** Text that is safe and tidy on a terminal. */
import stringWidth from "fast-string-width";
import { reveal } from "../text/hidden-characters.js";

export interface Terminal {
  readonly color: boolean;
  /** Undefined for a pipe, whose lines are not wrapped. */
  readonly columns?: number;
}

export function terminalOf(
  stream: { isTTY: boolean; columns: number },
  env: Readonly<Record<string, string | undefined>>,
): Terminal {
  const isForced = env.FORCE_COLOR !== undefined && !["0", "false"].includes(env.FORCE_COLOR);
  const isWanted =
    isForced || (stream.isTTY && env.TERM !== "dumb" && env.FORCE_COLOR === undefined);
  return {
    color: !env.NO_COLOR && isWanted,
    columns: stream.isTTY && stream.columns > 0 ? stream.columns : undefined,
  };
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 };
export type Style = keyof typeof CODES;

export const paint = (terminal: Terminal, text: string, ...styles: Style[]): string =>
  terminal.color && text !== "" && styles.length > 0
    ? `\u001b[${styles.map((style) => CODES[style]).join(";")}m${text}\u001b[0m`
    : text;

/**
 * One line of text from a user's file, with nothing that a terminal or a CI log would act on: control,
 * direction and hidden characters become escapes, and the marks of workflow commands are broken up.
 */
export function inert(text: string): string {
  return reveal(text)
    .replace(/\s*\n\s*/g, " ")
    .replaceAll("\t", "    ")
    .replace(
      /[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    )
    .replace(/^(\s*):(?=:)/, "$1\\:")
    .replace(/##(?=(?:vso)?\[[a-z])/g, "#\\#");
}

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
