/** The stretch of a file that a test looks at, as the keys of a pin. */
import type { Entry } from "../assertion.js";
import { isAnyHeading, locate, phraseOf } from "../evaluate/needles.js";
import type { Marker, Text } from "../values.js";
import { Untranslatable } from "./needle.js";

export interface Stretch {
  readonly keys: Entry;
  /** Set when it has only this end, which `between` cannot say. */
  readonly after?: Marker;
  readonly before?: Marker;
}

const HEADING = /^(#{1,6}) +(.+?)\s*$/;

/** The heading whose section is this very stretch today. */
function sectionOf({ whole, from, to }: Text): string | undefined {
  const found = from && to && isAnyHeading(to.needle) ? locate(whole, from.needle) : undefined;
  if (!found || !to) return undefined;
  const first = found.start + whole.slice(found.start).search(/\S/);
  const start = whole.lastIndexOf("\n", first) + 1;
  const [heading = "", ...lines] = whole
    .slice(start, locate(whole, to.needle, first + 1)?.start)
    .split("\n");
  const [, marks, title] = HEADING.exec(heading) ?? [];
  if (marks === undefined || title === undefined || /\*| > /.test(title)) return undefined;
  const depthOf = (line: string | undefined): number =>
    HEADING.exec(line ?? "")?.[1]?.length ?? Infinity;
  const next = whole
    .slice(start + [heading, ...lines].join("\n").length)
    .trimStart()
    .split("\n", 1)[0];
  const endsInCode = lines.filter((line) => /^\s*(```|~~~)/.test(line)).length % 2 === 1;
  const isSection = (next === "" || depthOf(next) <= marks.length) && !endsInCode;
  const isOnly =
    whole.split("\n").filter((line) => line.trim().toLowerCase() === heading.trim().toLowerCase())
      .length === 1;
  return isSection && isOnly ? `${marks} ${title}` : undefined;
}

/** A marker is a phrase, so it loses the white space at its ends. That must not move it. */
function markerOf(
  { needle }: Marker,
  whole: string,
  from: number,
): { phrase: string; end: number } {
  const phrase = phraseOf(needle)?.trim();
  if (!phrase)
    throw new Untranslatable(
      "It cuts the text at a blank line or a pattern, and `between` takes two phrases.",
    );
  const meant = locate(whole, needle, from);
  const found = locate(whole, phrase, from);
  if (meant && found && found.start < meant.start)
    throw new Untranslatable(
      `Its marker ${JSON.stringify(phrase)} also stands earlier, where \`between\` would take it.`,
    );
  return { phrase, end: found?.end ?? from };
}

export function stretchOf(text: Text, isBan: boolean): Stretch {
  const { from, to, part, whole } = text;
  const keys = part ? { in: part } : {};
  if (!from || !to) return { keys, after: from, before: to };
  const section = sectionOf(text);
  if (section !== undefined) return { keys: { ...keys, section } };
  const start = markerOf(from, whole, 0);
  const end = markerOf(to, whole, start.end);
  // `## ` as a phrase is also found in a deeper heading, which would end a ban early.
  if (isBan && isAnyHeading(to.needle))
    throw new Untranslatable(
      "It bans text up to the next heading, from a marker that starts no section.",
    );
  return { keys: { ...keys, between: [start.phrase, end.phrase] } };
}
