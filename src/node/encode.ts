import type { Encoding } from "../text/decode.js";

export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  return encoding === "utf-16le" ? bytes : bytes.swap16();
}
