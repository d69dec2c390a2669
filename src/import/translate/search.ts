/** The pins that look for a needle in a text, count it, or put it in order. */
import type { Draft, Entry, TextDraft } from "../assertion.js";
import { NOT_EMPTY } from "../evaluate/claims.js";
import { locate, occurrences, tokensOf } from "../evaluate/needles.js";
import { isWhole } from "../evaluate/slices.js";
import { regex, type Joined, type Marker, type Needle, type Text } from "../values.js";
import {
  grouped,
  hasBackReference,
  hasTextAnchor,
  patternOf,
  soughtOf,
  Untranslatable,
  type Sought,
} from "./needle.js";
import { stretchOf } from "./scope.js";

export const ANYTHING = "[\\s\\S]*";

export const draft = (list: TextDraft["list"], text: Text, entry: Entry): TextDraft => ({
  kind: "text",
  files: [text.file],
  list,
  entry,
});

/** The test also sees the frontmatter, where an extra occurrence would fail it. */
const wholeFile = (text: Text): Entry =>
  isWhole(text) && text.whole.startsWith("---") ? { in: "file" } : {};

const itemOf = (needle: Needle, text: Text): Sought | string => {
  const sought = soughtOf(needle, text, false);
  return Object.keys(sought).length === 1 ? (sought.phrase ?? sought) : sought;
};

/** A marker says for itself whether it ignores case. */
const forMarker = (text: Text): Text => ({ ...text, ignoresCase: false });

/** A scope includes its start marker, which the test may have cut off. */
function refuseMatchInMarker(text: Text, opening: string | undefined, needle: Needle): void {
  if (opening === undefined || text.from?.isInside) return;
  const forms = text.ignoresCase ? [opening.toLowerCase(), opening.toUpperCase()] : [opening];
  if (forms.some((form) => locate(form, needle)))
    throw new Untranslatable(
      "Its start marker, which a pin's scope includes, would count as a match.",
    );
}

export function ordered(text: Text, needles: readonly Needle[]): TextDraft {
  const { keys, opening, after, before } = stretchOf(text, false);
  for (const needle of needles) refuseMatchInMarker(text, opening, needle);
  const all = new Set(
    [after?.needle, ...needles, before?.needle].filter((needle) => needle !== undefined),
  );
  const items = [...all].map((needle) =>
    itemOf(needle, needles.includes(needle) ? text : forMarker(text)),
  );
  if (items.length < 2)
    throw new Untranslatable(
      "It compares two occurrences of one phrase, and `order` takes the first of each.",
    );
  return draft("order", text, { items, ...wholeFile(text), ...keys });
}

/** The needle somewhere after a marker, as one pattern. */
function following(text: Text, marker: Needle, needle: Needle, isBan: boolean): Sought {
  const first = soughtOf(marker, forMarker(text), isBan);
  const { phrase, ...rest } = soughtOf(needle, text, isBan);
  const pattern = patternOf({ phrase, ...rest });
  if (hasBackReference(pattern))
    throw new Untranslatable("Its pattern has a back reference, and its slice no end marker.");
  // One pattern has one `ignore_case`. That only tightens a ban, but it would loosen a requirement.
  if (!isBan && first.ignore_case && !rest.ignore_case)
    throw new Untranslatable("Its marker ignores case, and what it looks for does not.");
  const flags = { ...first, phrase: undefined, ...rest };
  return { ...flags, pattern: grouped(patternOf(first)) + ANYTHING + grouped(pattern) };
}

const defined = (entry: object): Entry =>
  Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined));

/** A search in a slice that runs from a marker to the end. */
function searchAfter(text: Text, marker: Needle, needle: Needle, isBan: boolean): Draft[] {
  const { keys } = stretchOf(text, isBan);
  const exact = soughtOf(marker, forMarker(text), false);
  const isThere = draft("required_phrases", text, { ...exact, ...keys });
  if (marker === needle && !isBan && text.from?.isInside) return [isThere];
  const sought = following(text, marker, needle, isBan);
  const pin = draft(
    isBan ? "forbidden_phrases" : "required_phrases",
    text,
    defined({ ...sought, ...keys }),
  );
  if (isBan) return [pin, isThere];
  if (!sought.ignore_case || exact.ignore_case) return [pin];
  // The pattern would also start at the marker in another case, so there must be none.
  if (occurrences(text.whole, regex(patternOf(exact), "im")) !== 1)
    throw new Untranslatable("It ignores case after a marker that stands more than once.");
  const once = { ...exact, ignore_case: true, count: 1, ...keys };
  return [pin, isThere, draft("required_phrases", text, once)];
}

/** Whether a pattern skips over any text, as `a.*b` does. */
function hasGap(needle: Needle): boolean {
  const tokens = typeof needle === "string" ? [] : tokensOf(needle.source);
  return tokens.some(
    (token, i) => /^(\.|\[\^|\[\\[sS])/.test(token) && /^[*+{]/.test(tokens[i + 1] ?? ""),
  );
}

function markersExist(text: Text, from: Marker): Draft[] {
  const start = search({ ...forMarker(text), from: undefined, to: undefined }, from.needle, false);
  if (!text.to) return start;
  return [...start, ...search({ ...text, from: { ...from, isInside: true } }, from.needle, false)];
}

function search(text: Text, needle: Needle, isBan: boolean): Draft[] {
  const list = isBan ? "forbidden_phrases" : "required_phrases";
  // That a slice is not empty says only that its markers are there.
  const isAnything = !isBan && needle === NOT_EMPTY && (text.from?.isInside || !text.isTrimmed);
  if (isAnything && text.from) return markersExist(text, text.from);
  const { keys, opening, after, before } = stretchOf(text, isBan);
  if (before && isBan)
    throw new Untranslatable(
      "It bans text before a marker, and `between` needs a start marker too.",
    );
  if (before && hasGap(needle))
    throw new Untranslatable(
      "Its pattern could run past its end marker, and `between` needs a start marker too.",
    );
  if (before) return [ordered(text, [needle])];
  if (after) return searchAfter(text, after.needle, needle, isBan);
  if (!isBan) refuseMatchInMarker(text, opening, needle);
  return [draft(list, text, { ...soughtOf(needle, text, isBan), ...keys })];
}

export const textsOf = (text: Text | Joined): Text[] =>
  text.kind === "text" ? [text] : text.parts.filter((part) => typeof part !== "string");

function searchJoined(joined: Joined, needle: Needle, isBan: boolean): Draft[] {
  const texts = textsOf(joined);
  if (isBan) {
    if (
      typeof needle !== "string" &&
      (needle.flags.includes("s") || /\[\\s\\S\]|\[\^\]/.test(needle.source))
    )
      throw new Untranslatable("Its pattern may reach from one of the joined files into the next.");
    return texts.flatMap((text) => search(text, needle, true));
  }
  if (hasTextAnchor(needle))
    throw new Untranslatable(
      "It asks how joined text starts or ends, and a pin looks at each file.",
    );
  const [first] = texts;
  if (first && texts.every((text) => isWhole(text) && text.ignoresCase === first.ignoresCase)) {
    const files = [...new Set(texts.map(({ file }) => file))];
    return [{ ...draft("required_phrases", first, { ...soughtOf(needle, first, false) }), files }];
  }
  // One pin has one scope, so it takes the part that holds the text today.
  const holder = texts.find((text) => locate(text.today, needle));
  if (!holder)
    throw new Untranslatable("What it looks for is in no single one of the joined texts.");
  return search(holder, needle, false);
}

export const has = (text: Text | Joined, needle: Needle, isBan: boolean): Draft[] =>
  text.kind === "text" ? search(text, needle, isBan) : searchJoined(text, needle, isBan);

export function occurs(text: Text | Joined, needle: Needle, min: number, max: number): Draft[] {
  if (max < min) throw new Untranslatable("No count can satisfy it.");
  if (max === 0 || (min === 1 && max === Infinity)) return has(text, needle, max === 0);
  if (min === 0 && max === Infinity) throw new Untranslatable("Any count satisfies it.");
  if (text.kind === "joined")
    throw new Untranslatable("It counts across several files, and a `count` is for one.");
  const { keys, opening, after, before } = stretchOf(text, max < Infinity);
  refuseMatchInMarker(text, opening, needle);
  if (after || before)
    throw new Untranslatable("It counts in a slice with one end, and `between` needs two.");
  const count = min === max ? min : { min, ...(max < Infinity && { max }) };
  return [
    draft("required_phrases", text, {
      ...soughtOf(needle, text, max < Infinity),
      count,
      ...(max < Infinity && wholeFile(text)),
      ...keys,
    }),
  ];
}
