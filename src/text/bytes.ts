const ENCODER = new TextEncoder();
const DECODER = new TextDecoder("utf-8", { ignoreBOM: true });
const STRICT = { fatal: true, ignoreBOM: true };
const STRICT_DECODER = new TextDecoder("utf-8", STRICT);

export const utf8Of = (text: string): Uint8Array => ENCODER.encode(text);

/** In UTF-8. */
export const byteLength = (text: string): number => utf8Of(text).length;

/** Keeps a BOM, and puts U+FFFD for what is not UTF-8. `decode` reports that instead. */
export const looseText = (bytes: Uint8Array): string => DECODER.decode(bytes);

/** Keeps a BOM. Undefined for bytes that are not in this encoding. */
export function strictText(bytes: Uint8Array, encoding = "utf8"): string | undefined {
  try {
    return (encoding === "utf8" ? STRICT_DECODER : new TextDecoder(encoding, STRICT)).decode(bytes);
  } catch {
    return undefined;
  }
}
