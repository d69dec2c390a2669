/** What a regex captures, where a pin's scope can say the same. The patterns here read the source of the test's regex. */
import {
  is,
  regex,
  untranslatable,
  type Regex,
  type Search,
  type Text,
  type Value,
} from "../values.js";
import { isAnyHeading, phraseOf, withRegex } from "./needles.js";
import { isWhole, partOf, past, slice } from "./slices.js";
import { find } from "./text.js";

export const CAPTURED = untranslatable(
  "It looks at what a regular expression captured. Keep the test, or pin the words that it protects.",
);

/** `[\s\S]` or `[^]` */
const ANY_CHARACTER = String.raw`\[\\s\\S\]|\[\^\]`;
const ANY_OR_DOT = String.raw`(?:${ANY_CHARACTER}|\.)`;
/** `*?` or `+?` */
const LAZY = String.raw`[*+]\?`;
/** What follows a `---`, such as `\s*\r?\n`. */
const LINE_END = String.raw`[\\rns*?]*`;

/** `^---\n([\s\S]*?)\n---` */
const FRONTMATTER = new RegExp(String.raw`^\^---${LINE_END}\(${ANY_OR_DOT}${LAZY}\)[\\rn?]*\^?---`);
/** `---\n([\s\S]*)$` */
const REST_OF_FILE = new RegExp(String.raw`---${LINE_END}\((?:${ANY_CHARACTER})\*\)\$?$`);
/** After the closing `---`, what any file with frontmatter has: the end of that line, and the rest. */
const PLAIN_TAIL = new RegExp(
  String.raw`^(?:\\s\*)?(?:\\r\?)?(?:\\n\??|\(\?:(?:\\r\?)?\\n\|\$\))?(?:\((?:${ANY_OR_DOT})\*\))?\$?$`,
);
/** `^description:\s*(.+)$` */
const DESCRIPTION = /^\^description:(?:\\s[*+]| [*+]?)\(\.[*+]\)\$?$/;

/** `[\s\S]*?` or `(.+?)` */
const GAP = String.raw`(?<open>\(?)(?<gap>${ANY_OR_DOT})${LAZY}\)?`;
/** `(?=## Water)` or `(?:## Water)` */
const END_IN_GROUP = String.raw`\(\?(?<ahead>[=:])(?<inner>.+)\)`;
/** `## Sow([\s\S]*?)## Water` */
const STRETCH = new RegExp(`^(?<start>.+?)${GAP}(?:${END_IN_GROUP}|(?<end>.+))$`);

/** The value of a `description` that stands on its key's line. */
function descriptionOf(text: Text, source: string): Value {
  const front = isWhole(text) ? partOf(text, "frontmatter") : text;
  if (!is(front, "text") || front.part !== "frontmatter" || front.from || front.to) return CAPTURED;
  const today = withRegex(regex(source, "m"), (pattern) => pattern.exec(front.today)?.[1]);
  return today && !/^[>|]/.test(today) ? { ...front, part: "description", today } : CAPTURED;
}

/** A match, or the first group, of a regex that runs from one marker to another. */
function stretchOf(text: Text, { source, flags }: Regex, index: number): Value {
  const { start, open, gap, ahead, inner, end } = STRETCH.exec(source)?.groups ?? {};
  const staysInLine = gap === "." && !flags.includes("s");
  if (start === undefined || index > (open ? 1 : 0) || staysInLine) return CAPTURED;
  const opening = regex(start, flags);
  const closing = regex(inner ?? end ?? "", flags);
  const hasEnd = phraseOf(closing) !== undefined || (inner !== undefined && isAnyHeading(closing));
  if (phraseOf(opening) === undefined || !hasEnd) return CAPTURED;
  const from = find(text, opening);
  const to = find(text, closing, past(from));
  if (index !== 0) return slice(text, past(from), to);
  return slice(text, from, ahead === "=" ? to : past(to));
}

/** Group 0 is the whole match. */
export function captured({ text, needle }: Search, index: number): Value {
  if (text.kind !== "text" || typeof needle === "string") return CAPTURED;
  const { source, flags } = needle;
  if (isWhole(text) && FRONTMATTER.test(source)) {
    const isFrontmatter = index === 1 || (index < 1 && source.endsWith("---"));
    const isBody = index === 2 && REST_OF_FILE.test(source);
    if (isFrontmatter || isBody) {
      const part = partOf(text, isBody ? "body" : "frontmatter");
      if (!is(part, "text") || PLAIN_TAIL.test(source.replace(FRONTMATTER, ""))) return part;
      return { ...part, given: [...part.given, { kind: "has", text, needle }] };
    }
  }
  if (index === 1 && flags === "m" && DESCRIPTION.test(source)) return descriptionOf(text, source);
  return stretchOf(text, needle, index);
}
