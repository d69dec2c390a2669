const ENCODER = new TextEncoder();
const DECODER = new TextDecoder("utf-8", { ignoreBOM: true });

export const utf8Of = (text: string): Uint8Array => ENCODER.encode(text);

/** In UTF-8. */
export const byteLength = (text: string): number => utf8Of(text).length;

/** Keeps a BOM, and puts U+FFFD for what is not UTF-8. `decode` reports that instead. */
export const looseText = (bytes: Uint8Array): string => DECODER.decode(bytes);

/** Keeps a BOM. Undefined for bytes that are not in this encoding. */
export function strictText(bytes: Uint8Array, encoding = "utf-8"): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
