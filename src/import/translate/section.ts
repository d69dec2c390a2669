/** When a slice from a heading to the next is a `section`, and what keeps it so. */
import type { Claim } from "../claim.js";
import { escapeRegex, isAnyHeading, locate, occurrences, phraseOf } from "../evaluate/needles.js";
import { regex, type Needle, type Text } from "../values.js";

export interface Section {
  /** As the `section` key names it. */
  readonly heading: string;
  readonly depth: number;
  /** The test reads on past a heading that ends the section. */
  readonly mayEndEarly: boolean;
  /** The shallower depths of heading that the test would read past. */
  readonly passed: readonly number[];
  /** The heading that ends it today. Empty at the end of the file. */
  readonly next: string;
}

const HEADING = /^(#{1,6}) +(.+?)\s*$/;

const depthOf = (line = ""): number => HEADING.exec(line)?.[1]?.length ?? Infinity;

function stopsAt(needle: Needle, depth: number): boolean {
  const sample = `a\n\n${"#".repeat(depth)} b\n`;
  return (locate(sample, needle)?.start ?? Infinity) <= sample.lastIndexOf("#");
}

/** Many assertions look at one slice. */
const FOUND = new WeakMap<Text, Section | undefined>();

/** The section that is this very stretch today. */
export function sectionOf(text: Text): Section | undefined {
  if (!FOUND.has(text)) FOUND.set(text, findSection(text));
  return FOUND.get(text);
}

function findSection({ whole, from, to }: Text): Section | undefined {
  const found = from && to && isAnyHeading(to.needle) ? locate(whole, from.needle) : undefined;
  if (!found || !to) return undefined;
  const first = found.start + whole.slice(found.start).search(/\S/);
  const start = whole.lastIndexOf("\n", first) + 1;
  const stretch = whole.slice(start, locate(whole, to.needle, first + 1)?.start);
  const [line = "", ...lines] = stretch.split("\n");
  const [, marks, title] = HEADING.exec(line) ?? [];
  if (marks === undefined || title === undefined || /\*| > /.test(title)) return undefined;
  const depth = marks.length;
  const [next = ""] = whole
    .slice(start + stretch.length)
    .trimStart()
    .split("\n", 1);
  let isInCode = false;
  let mayEndEarly = !stopsAt(to.needle, depth);
  for (const each of lines) {
    if (/^\s*(```|~~~)/.test(each)) isInCode = !isInCode;
    else if (!isInCode && depthOf(each) <= depth) mayEndEarly = true;
  }
  const isSection = (next === "" || depthOf(next) <= depth) && !isInCode;
  const isOnly = occurrences(whole, regex(`^${escapeRegex(line.trim())} *$`, "mi")) === 1;
  if (!isSection || !isOnly) return undefined;
  const passed = [1, 2, 3, 4, 5].filter((each) => each < depth && !stopsAt(to.needle, each));
  return { heading: `${marks} ${title}`, depth, mayEndEarly, passed, next: next.trim() };
}

/** `section` takes every heading of that name, in any case, with its subsections. A test takes the first exact marker. */
export function sectionGuards(text: Text): Claim[] {
  const section = sectionOf(text);
  if (!section || !text.from || !text.to) return [];
  const { file, whole } = text;
  const all: Text = { kind: "text", file, whole, today: whole, given: [] };
  const marker = phraseOf(text.from.needle)?.trim() ?? text.from.needle;
  const lowered: Text = { ...all, today: whole.toLowerCase(), ignoresCase: true };
  const isAlone =
    typeof marker === "string" && occurrences(lowered.today, marker.toLowerCase()) === 1;
  const needle = isAlone ? marker : regex(`^${escapeRegex(section.heading)} *$`, "m");
  const once: Claim[] = [
    { kind: "has", text: all, needle },
    { kind: "occurs", text: lowered, needle, min: 1, max: 1 },
  ];
  const deeper = section.depth + 1;
  if (section.mayEndEarly || !stopsAt(text.to.needle, deeper)) return once;
  const subsection: Claim = { kind: "has", text, needle: regex(`^#{${deeper},6} `, "m") };
  return [...once, { kind: "not", claim: subsection }];
}
