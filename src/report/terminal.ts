/** Text that is safe and tidy on a terminal. */
import { eastAsianWidth } from "get-east-asian-width";

export interface Terminal {
  readonly color: boolean;
  /** Undefined for a pipe, whose lines are not wrapped. */
  readonly columns?: number;
}

export function terminalOf(
  stream: NodeJS.WriteStream,
  env: NodeJS.ProcessEnv = process.env,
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
 * One line of text from a user's file, with nothing that a terminal or a CI log would act on: control and
 * direction characters become escapes, and the marks of workflow commands are broken up.
 */
export function inert(text: string): string {
  return text
    .replace(/\s*\n\s*/g, " ")
    .replaceAll("\t", "    ")
    .replace(
      /[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    )
    .replace(/^(\s*):(?=:)/, "$1\\:")
    .replace(/##(?=(?:vso)?\[[a-z])/g, "#\\#");
}

export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text.replace(/[\p{M}\u200b-\u200d]/gu, ""))
    width += eastAsianWidth(character.codePointAt(0)!);
  return width;
}

/** Cuts or pads to exactly `width` columns. */
export function fit(text: string, width: number): string {
  const characters = [...text].slice(0, width * 2);
  let shown = text;
  while (widthOf(shown) > width && characters.pop() !== undefined)
    shown = `${characters.join("")}…`;
  return shown + " ".repeat(Math.max(0, width - widthOf(shown)));
}

/** Breaks at spaces. The first line has `used` columns taken already, and the others get `indent`. */
export function wrap(text: string, columns: number | undefined, used = 0, indent = 0): string {
  if (columns === undefined) return text;
  let at = used;
  return text
    .split(" ")
    .map((word, index) => {
      const width = widthOf(word);
      const breaks = index > 0 && at + 1 + width > columns && !word.startsWith("::");
      at = breaks ? indent + width : at + width + Number(index > 0);
      return index === 0 ? word : `${breaks ? `\n${" ".repeat(indent)}` : " "}${word}`;
    })
    .join("");
}
