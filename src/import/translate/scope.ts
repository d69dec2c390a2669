/** The stretch of a file that a test looks at, as the keys of a pin. */
import { Document } from "../../document/document.js";
import { findMarker } from "../../pins/match.js";
import type { Entry } from "../assertion.js";
import { isAnyHeading, locate, phraseOf } from "../evaluate/needles.js";
import type { Marker, Text } from "../values.js";
import { Untranslatable } from "./needle.js";
import { sectionOf } from "./section.js";
import { NODE } from "../../node/runtime.js";

export interface Stretch {
  readonly keys: Entry;
  /** The words that the scope starts with, even if the test cuts them off. */
  readonly opening?: string;
  /** Set when it has only this end, which `between` cannot say. */
  readonly after?: Marker;
  readonly before?: Marker;
}

/** One file's slices come in a row, so its last parse is kept. */
let parsed: Document | undefined;

export function documentOf({ file, whole }: Text): Document {
  if (parsed?.text !== whole) parsed = new Document(file, whole, { runtime: NODE });
  return parsed;
}

/** A marker is a phrase, which ignores layout and the white space at its ends. That must not move it. */
function markerOf({ needle }: Marker, text: Text, from: number): { phrase: string; end: number } {
  const phrase = phraseOf(needle)?.trim();
  if (!phrase)
    throw new Untranslatable(
      "It cuts the text at a blank line or a pattern, and `between` takes two phrases.",
    );
  const document = documentOf(text);
  const meant = locate(text.whole, needle, from);
  const spans = [{ start: from, end: document.whole.end }];
  const [found] = findMarker(phrase, { document, spans });
  if (meant && (!found || found.end <= meant.start || found.start >= meant.end))
    throw new Untranslatable(
      `\`between\` would not find its marker ${JSON.stringify(phrase)} where the test does.`,
    );
  return { phrase, end: found?.end ?? from };
}

/** `isBan` is set when more text in the scope can fail the pin, so the scope must not end early. */
export function stretchOf(text: Text, isBan: boolean): Stretch {
  const { from, to, part } = text;
  const keys = part ? { in: part } : {};
  if (!from || !to) return { keys, after: from, before: to };
  const section = sectionOf(text);
  if (section && !(isBan && section.mayEndEarly))
    return { keys: { ...keys, section: section.heading }, opening: section.heading };
  // `## ` as a phrase is also found in a deeper heading, which would end a ban early.
  if (isBan && isAnyHeading(to.needle))
    throw new Untranslatable(
      "It bans text up to a later heading, in a stretch that is no section.",
    );
  const start = markerOf(from, text, part === "body" ? documentOf(text).body.start : 0);
  const end = markerOf(to, text, start.end);
  return { keys: { ...keys, between: [start.phrase, end.phrase] }, opening: start.phrase };
}
