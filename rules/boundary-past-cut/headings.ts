/** Headings that name a section of limits, such as "Step 4: Hard rules and scope". */
import { anyOf, sequence } from "../../src/text/regex.js";

/** "step 2a", "appendix b" */
const NAMED_NUMBER = sequence([
  /(?:step|phase|stage|part|section|appendix) /,
  /(?:\d[\d.]*[a-z]?|[a-z]|[ivx]+)\b/,
]);
/** "2.1", "iv)" */
const BARE_NUMBER = /\d[\d.]*[a-z]?\b|(?:[a-z]|[ivx]+)[.)]/;
const NUMBERING = sequence([/^/, anyOf(NAMED_NUMBER, BARE_NUMBER), /[ .:)]*/]);

const ADJECTIVE = anyOf(
  /absolute|additional|basic|core|critical|essential|explicit|final|firm/,
  /general|global|hard|important|key|main|mandatory|non negotiable/,
  /operating|operational|other|safety|strict|universal/,
);
const LIMITS = anyOf(
  /boundar(?:y|ies)|guard ?rails?|safety|safeguards|prohibitions/,
  /non negotiables|red lines|hard stops?/,
  /when to (?:stop|abort|halt)|what not to do|never do|do not do/,
  /(?:stop|stopping|abort|halt) (?:conditions?|rules?|criteria)/,
  sequence([
    /(?:hard|safety|absolute|non negotiable|critical|iron) /,
    /(?:rules?|limits|constraints)/,
  ]),
  /(?:prohibited|forbidden) (?:actions|operations)/,
  /(?:scope|security) boundaries/,
);
/** "core safety rules" */
const NAME = sequence([/^/, `(?:${ADJECTIVE} )*`, LIMITS, /$/]);
/** These words are too general alone, but count in "scope and boundaries". */
const COMPANIONS = ["limits", "constraints", "rules", "scope"];

const LONGEST_HEADING = 100;

function plainWords(title: string): string {
  return title
    .toLowerCase()
    .replace(/ \([^()]*\)$/, "")
    .replace(/[&/]/g, " and ")
    .replace(/[^a-z\d.:)'’]+/g, " ")
    .replace("’", "'")
    .trim();
}

export function isBoundaryHeading(title: string): boolean {
  const words = plainWords(title);
  if (words.length >= LONGEST_HEADING) return false;
  const name = words
    .replace(NUMBERING, "")
    .replace(/[ .:]+$/, "")
    .replaceAll(":", "");
  const parts = name.split(" and ");
  const names = parts.filter((part) => !COMPANIONS.includes(part));
  return parts.length <= 2 && names.length > 0 && names.every((part) => NAME.test(part));
}
