import { isUtf8 } from "node:buffer";
import { UnreadableError } from "./limits.js";

export type Encoding = "utf8" | "utf16le" | "utf16be";

const SAVE_AS_UTF8 = "Save the file as UTF-8.";

export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf16be" : "utf8";
}

/** The text with its BOM, if it has one. Hosts read only UTF-8, so UTF-16 is for skillpin's own files. */
export function decode(bytes: Buffer, allowUtf16 = false): string {
  const encoding = encodingOf(bytes);
  if (encoding !== "utf8") {
    if (!allowUtf16) throw new UnreadableError("it is UTF-16, not UTF-8", SAVE_AS_UTF8);
    const text =
      bytes.length % 2 === 0
        ? (encoding === "utf16le" ? bytes : Buffer.from(bytes).swap16()).toString("utf16le")
        : "\0";
    if (text.includes("\0"))
      throw new UnreadableError(
        "it starts with a UTF-16 byte order mark, but is not UTF-16",
        SAVE_AS_UTF8,
      );
    return text;
  }
  const nul = bytes.indexOf(0);
  if (nul >= 0) {
    const line = bytes.toString("latin1", 0, nul).split(/\r\n?|\n/).length;
    throw new UnreadableError(
      `line ${line} holds a NUL byte, which text does not`,
      "Delete the NUL bytes, and retype what they replaced. If every other byte is one, convert the file from UTF-16 to UTF-8.",
      line,
    );
  }
  if (isUtf8(bytes)) return bytes.toString();
  const line =
    bytes
      .toString("latin1")
      .split(/\r\n?|\n/)
      .findIndex((each) => !isUtf8(Buffer.from(each, "latin1"))) + 1;
  throw new UnreadableError(
    `line ${line} is not valid UTF-8`,
    `${SAVE_AS_UTF8} It may be in Latin-1 or Windows-1252 now.`,
    line,
  );
}

export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "utf16le" ? bytes : bytes.swap16();
}
