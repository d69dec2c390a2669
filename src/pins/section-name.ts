import type { Document } from "../document/document.js";
import { withoutMarkup } from "../document/inline-markup.js";
import type { Section } from "../document/sections.js";
import { foldCharacters, foldTypography } from "../document/typography.js";
import { codeIn, withCodeMasked } from "../prose/masked.js";
import { oneLine } from "../text/messages.js";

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

function matcher(step: string): (section: Section) => boolean {
  const depth = /^(#{1,6}) /.exec(step)?.[1]?.length;
  const pattern = plain(step.slice(depth ?? 0).replace(/\*\*(\S.*?)\*\*/g, "$1"));
  // Folding takes the spaces from around a dash, and `Step 1 *` needs them.
  const folded = foldTypography(pattern);
  const names = (title: string): boolean =>
    matchesWildcards(pattern, title) ||
    (pattern.includes("-") && matchesWildcards(folded, foldTypography(title)));
  const code = codeIn(withCodeMasked(step)).flatMap((each) => each.split("*"));
  return (section) =>
    (depth ?? section.depth) === section.depth &&
    names(plain(section.title)) &&
    code.every((each) => section.title.includes(each));
}

/** The sections that an entry's `section` names. A heading may itself hold " > ", so the name is also tried whole. */
export function findSections(document: Document, name: string): Section[] {
  const whole = matcher(name.trim());
  if (!name.includes(">")) return document.sections.filter(whole);
  const steps = name
    .trim()
    .split(/\s+>\s+/)
    .map(matcher);
  return document.sections.filter((section) => {
    if (steps.length === 1 || whole(section)) return whole(section);
    if (!steps.at(-1)?.(section)) return false;
    let step = steps.length - 2;
    for (let above = section.parent; above && step >= 0; above = above.parent)
      if (steps[step]?.(above)) step--;
    return step < 0;
  });
}
