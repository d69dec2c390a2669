/**
 * Pins that keep a scope where the test has it. A test takes the first exact marker, and a pin also takes
 * one that differs in layout, so a new variant further up would move the pin's scope and not the test's.
 */
import { findMatches } from "../../pins/match.js";
import type { Draft, Entry, TextDraft } from "../assertion.js";
import { escapeRegex } from "../evaluate/needles.js";
import type { Text } from "../values.js";
import { soughtOf, type Sought } from "./needle.js";
import { documentOf } from "./scope.js";
import { ANYTHING, draft } from "./search.js";
import { sectionOf } from "./section.js";

/** Whether a smaller scope could hide a failure. */
function isLimit({ list, entry: { count } }: TextDraft): boolean {
  if (list === "forbidden_phrases" || typeof count === "number") return true;
  return typeof count === "object" && count !== null && "max" in count;
}

function matchesOf(sought: Sought, text: Text): ReturnType<typeof findMatches> {
  const document = documentOf(text);
  return findMatches(sought, { document, spans: [document.whole] });
}

/** Holds a marker to as many matches as it has today. */
function counted(sought: Sought, text: Text): TextDraft[] {
  const count = sought.raw ? 0 : matchesOf(sought, text).length;
  if (count === 0) return [];
  return [draft("required_phrases", text, { ...sought, count: count > 1 ? { max: count } : 1 })];
}

/** A start marker that recurs is counted only inside its scope, which leaves the rest of the file free. */
function startGuards(start: string, end: string, text: Text): TextDraft[] {
  const starts = matchesOf({ phrase: start }, text);
  const [first] = starts;
  const stop = first && matchesOf({ phrase: end }, text).find((each) => each.start >= first.end);
  if (starts.length < 2 || !stop || text.part) return counted({ phrase: start }, text);
  const count = starts.filter((each) => each.end <= stop.start).length;
  return [draft("required_phrases", text, { phrase: start, count, between: [start, end] })];
}

function betweenGuards(pin: TextDraft, text: Text): TextDraft[] {
  if (!pin.entry.between) return [];
  const [start, end] = pin.entry.between as [string, string];
  const endGuards = isLimit(pin) ? counted({ phrase: end }, text) : [];
  return [...startGuards(start, end, text), ...endGuards];
}

/** An item that recurs is matched as written, since a count would forbid one more use of a common word. */
function guardedOrder(pin: TextDraft, text: Text): TextDraft[] {
  const guards: TextDraft[] = [];
  const items = (pin.entry.items as (Sought | string)[]).map((item, i, all) => {
    // An earlier variant of the last item can only fail the pin.
    if (i === all.length - 1) return item;
    const sought = typeof item === "string" ? { phrase: item } : item;
    if (!text.isSqueezed && matchesOf(sought, text).length > 1) return { ...sought, raw: true };
    guards.push(...counted(sought, text));
    return item;
  });
  return [{ ...pin, entry: { ...pin.entry, items } }, ...guards];
}

/** A slice with no end marker becomes one pattern that starts with its marker. */
function openEndGuards({ list, entry: { pattern } }: TextDraft, text: Text): TextDraft[] {
  const isFollowing = typeof pattern === "string" && pattern.includes(ANYTHING);
  if (list !== "required_phrases" || !isFollowing || !text.from || text.to) return [];
  return counted(soughtOf(text.from.needle, { ...text, ignoresCase: false }, false), text);
}

/** A shallower heading ends a section, though the test may read on past it. */
function headingGuards(pin: TextDraft, text: Text): TextDraft[] {
  const section = isLimit(pin) ? sectionOf(text) : undefined;
  if (!section || section.heading !== pin.entry.section || section.passed.length === 0) return [];
  const { heading, next, passed } = section;
  const marks = passed.map((depth) => "#".repeat(depth)).join("|");
  const shallower = passed.length > 1 ? `^(?:${marks}) ` : `^${marks} `;
  const entry: Entry = next
    ? { pattern: shallower, between: [heading, next], in: "prose" }
    : { pattern: `^${escapeRegex(heading)} *$${ANYTHING}${shallower}`, raw: true };
  return [draft("forbidden_phrases", text, entry)];
}

/** The draft, and the pins that hold its markers in place. `texts` are those that its claim looks at. */
export function guarded(pin: Draft, texts: readonly Text[]): Draft[] {
  if (pin.kind !== "text") return [pin];
  const own = texts.filter(({ file }) => pin.files.includes(file));
  const text = own.find(({ isSqueezed }) => isSqueezed) ?? own[0];
  if (!text) return [pin];
  return [
    ...(pin.list === "order" ? guardedOrder(pin, text) : [pin]),
    ...betweenGuards(pin, text),
    ...own.flatMap((each) => [...openEndGuards(pin, each), ...headingGuards(pin, each)]),
  ];
}
