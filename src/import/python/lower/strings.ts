/** The text that a Python string literal stands for. */

/** What follows the backslash in `\x41`, `\u2014` or `\U0001F331`. */
const HEX = String.raw`x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}`;
const ESCAPE = new RegExp(String.raw`\\(?:${HEX}|[0-7]{1,3}|[^])`, "g");

const SHORT_ESCAPES = new Map([
  ["\n", ""],
  ["\\", "\\"],
  ["'", "'"],
  ['"', '"'],
  ["a", "\x07"],
  ["b", "\b"],
  ["f", "\f"],
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
  ["v", "\v"],
]);

const LAST_CODE_POINT = 0x10ffff;

export interface Quoting {
  readonly raw: boolean;
  readonly bytes: boolean;
  readonly formatted: boolean;
  /** The lengths of the prefix with its quotes, and of the closing quotes. */
  readonly opening: number;
  readonly closing: number;
}

export function quotingOf(literal: string): Quoting {
  const [, letters = "", quotes = ""] = /^([a-z]*)("""|'''|"|')/i.exec(literal) ?? [];
  const prefix = letters.toLowerCase();
  return {
    raw: prefix.includes("r"),
    bytes: prefix.includes("b"),
    formatted: prefix.includes("f"),
    opening: prefix.length + quotes.length,
    closing: quotes.length,
  };
}

/** Undefined for an escape that is malformed, or that needs Unicode's table of names. */
function unescaped(escape: string, bytes: boolean): string | undefined {
  const letter = escape.charAt(1);
  if (/[0-7]/.test(letter)) return String.fromCharCode(parseInt(escape.slice(1), 8));
  if (!(bytes ? "x" : "xuUN").includes(letter)) return SHORT_ESCAPES.get(letter) ?? escape;
  const code = parseInt(escape.slice(2), 16);
  return code <= LAST_CODE_POINT ? String.fromCodePoint(code) : undefined;
}

/** What stands between the quotes, or between two fields of an f-string, as text. */
export function contentOf(written: string, quoting: Quoting): string | undefined {
  const plain = quoting.formatted ? written.replace(/([{}])\1/g, "$1") : written;
  if (quoting.raw) return plain;
  const escapes = plain.match(ESCAPE) ?? [];
  if (escapes.some((escape) => unescaped(escape, quoting.bytes) === undefined)) return undefined;
  const text = plain.replace(ESCAPE, (escape) => unescaped(escape, quoting.bytes) ?? "");
  return quoting.bytes ? textOfBytes(text) : text;
}

/** Bytes are compared with a file's text, so they must be whole UTF-8 characters. */
function textOfBytes(bytes: string): string | undefined {
  const text = Buffer.from(bytes, "latin1").toString("utf8");
  return text.includes("\uFFFD") ? undefined : text;
}
