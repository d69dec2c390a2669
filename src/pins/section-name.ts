import type { Document } from "../document/document.js";
import { withoutMarkup } from "../document/inline-markup.js";
import type { Section } from "../document/sections.js";
import { foldCharacters, foldTypography } from "../document/typography.js";
import { codeIn, withCodeMasked } from "../prose/masked.js";
import { EMOJI, HEADING_NUMBER } from "../prose/numbering.js";
import { lazy } from "../text/lazy.js";
import { oneLine } from "../text/messages.js";
import { perKey } from "../text/per-key.js";
import { precompiled, sequence } from "../text/regex.js";

/** A title in its parts: an emoji, a number, an emoji, the name and a colon. */
const titleWith = (emoji: string, flags: string): RegExp =>
  precompiled(sequence([`^(${emoji})?(${HEADING_NUMBER})?(${emoji})?`, /(.+?)( ?[:：])?$/], flags));
const anyTitle = lazy(() => titleWith(EMOJI.source, "iu"));
/** Unicode classes take milliseconds to compile, and a title in ASCII has no emoji. */
const asciiTitle = lazy(() => titleWith("[]", "i"));
const MAY_HAVE_PARTS = /[^ -~]|\d|:$/;
/** These say whether to do a thing, so they are no ornament. */
const VERDICT_MARK = /[❌🚫⛔✅]/u;
/** With no separator, a number may be part of what the heading says: "3 retries at most". */
const AMOUNT = /^\d+ $/;

function partsOf(title: string): string[] | undefined {
  if (!MAY_HAVE_PARTS.test(title)) return undefined;
  const isAscii = !/[^ -~]/.test(title);
  const parts = (isAscii ? asciiTitle() : anyTitle()).exec(oneLine(title))?.slice(1);
  return (isAscii ? /[A-Za-z]/ : /\p{L}/u).test(parts?.[3] ?? "") ? parts : undefined;
}

/** The name to write for a heading, which outlasts a new number, emoji or closing colon. */
export function bareName(title: string): string {
  const [first = "", number = "", second = "", name = title] = partsOf(title) ?? [];
  const kept = [first, number, second].filter(
    (part) => VERDICT_MARK.test(part) || AMOUNT.test(part),
  );
  return kept.join("") + name;
}

/** The section's own name in a path such as `A > B`. */
export const lastStep = (name: string): string => name.split(/\s+>\s+/).at(-1) ?? name;

/** The title, and the title without any of the parts around its name. */
function namesOf(title: string): string[] {
  const parts = partsOf(title);
  if (!parts) return [title, title.replace(/ ?[:：]$/, "")];
  const [first, number, second, name, colon] = parts;
  // A name has all the marks or none: "❌ Patterns" is not "✅ ❌ Patterns".
  const needs = (part: string, rest: string): boolean =>
    VERDICT_MARK.test(part) && VERDICT_MARK.test(rest);
  let names = [name ?? title];
  for (const part of [second, number, first])
    if (part)
      names = names.flatMap((rest) => (needs(part, rest) ? [part + rest] : [rest, part + rest]));
  return colon ? names.flatMap((start) => [start, start + colon]) : names;
}

const plainTitleOf = perKey((_: Document, { title }: Section) => plain(title));
const plainNamesOf = perKey((_: Document, { title }: Section) => namesOf(title).map(plain));

/** False for a title that only needs lower case. */
const MAY_DIFFER = /[^ -_a-~]|[&<\]]| {2}|^ | $/;

function plain(title: string): string {
  if (!MAY_DIFFER.test(title)) return title.toLowerCase();
  const bare = oneLine(
    withoutMarkup(title)
      .normalize()
      .replace(/`|\uFE0F/g, ""),
  );
  return oneLine(foldCharacters(bare)).toLowerCase();
}

function matchesWildcards(pattern: string, title: string): boolean {
  if (!pattern.includes("*")) return title === pattern;
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop() ?? "";
  if (!title.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    if ((at = title.indexOf(part, at)) < 0) return false;
    at += part.length;
  }
  return title.length - last.length >= at && title.endsWith(last);
}

function matcher(step: string, document: Document): (section: Section) => boolean {
  const depth = /^(#{1,6}) /.exec(step)?.[1]?.length;
  const pattern = plain(step.slice(depth ?? 0).replace(/\*\*(\S.*?)\*\*/g, "$1"));
  // Folding takes the spaces from around a dash, and `Step 1 *` needs them.
  const folded = foldTypography(pattern);
  const names = (title: string): boolean =>
    matchesWildcards(pattern, title) ||
    (pattern.includes("-") && matchesWildcards(folded, foldTypography(title)));
  const code = codeIn(withCodeMasked(step)).flatMap((each) => each.split("*"));
  const [word = ""] = /[a-z]+/.exec(pattern) ?? [];
  // Only a title with one of the name's words is worth taking apart.
  const isNamed = (section: Section): boolean => {
    const title = plainTitleOf(document, section);
    return title.includes(word) && (names(title) || plainNamesOf(document, section).some(names));
  };
  return (section) =>
    (depth ?? section.depth) === section.depth &&
    isNamed(section) &&
    code.every((each) => section.title.includes(each));
}

/** The sections that an entry's `section` names. A heading may itself hold " > ", so the name is also tried whole. */
export function findSections(document: Document, name: string): Section[] {
  const whole = matcher(name.trim(), document);
  if (!name.includes(">")) return document.sections.filter(whole);
  const steps = name
    .trim()
    .split(/\s+>\s+/)
    .map((step) => matcher(step, document));
  return document.sections.filter((section) => {
    if (steps.length === 1 || whole(section)) return whole(section);
    if (!steps.at(-1)?.(section)) return false;
    let step = steps.length - 2;
    for (let above = section.parent; above && step >= 0; above = above.parent)
      if (steps[step]?.(above)) step--;
    return step < 0;
  });
}
