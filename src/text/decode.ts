import { looseText, strictText, utf8Of } from "./bytes.js";
import { UnreadableError } from "./limits.js";

export type Encoding = "utf8" | "utf-16le" | "utf-16be";

const SAVE_AS_UTF8 = "Save the file as UTF-8.";

export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf8";
}

const lineOfByte = (bytes: Uint8Array, offset: number): number =>
  looseText(bytes.subarray(0, offset)).split(/\r\n?|\n/).length;

/** The text with its BOM, if it has one. Hosts read only UTF-8, so UTF-16 is for skillpin's own files. */
export function decode(bytes: Uint8Array, allowUtf16 = false): string {
  const encoding = encodingOf(bytes);
  if (encoding !== "utf8" && !allowUtf16)
    throw new UnreadableError("it is UTF-16, not UTF-8", SAVE_AS_UTF8);
  const text = strictText(bytes, encoding);
  if (text !== undefined && !text.includes("\0")) return text;
  if (encoding === "utf8") throw whyNotUtf8(bytes);
  throw new UnreadableError(
    "it starts with a UTF-16 byte order mark, but is not UTF-16",
    SAVE_AS_UTF8,
  );
}

function whyNotUtf8(bytes: Uint8Array): UnreadableError {
  if (bytes.includes(0)) {
    const line = lineOfByte(bytes, bytes.indexOf(0));
    return new UnreadableError(
      `line ${line} holds a NUL byte, which text does not`,
      "Delete the NUL bytes, and retype what they replaced. If every other byte is one, convert the file from UTF-16 to UTF-8.",
      line,
    );
  }
  const mended = utf8Of(looseText(bytes));
  const firstChanged = mended.findIndex((byte, offset) => byte !== bytes[offset]);
  const line = lineOfByte(bytes, firstChanged);
  return new UnreadableError(
    `line ${line} is not valid UTF-8`,
    `${SAVE_AS_UTF8} It may be in Latin-1 or Windows-1252 now.`,
    line,
  );
}
