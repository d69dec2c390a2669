/** Text that is safe on a terminal, and its colours. */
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
