import { exampleSkill, type PlainRule } from "../src/engine/contract.js";

/** The flag of a region, such as Scotland's, is a black flag and the region's code in tags. */
const FLAG = /\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,6}\u{e007f}/u;
const TAGS = /[\u{e0000}-\u{e007f}]+/u;
const OVERRIDE = /[\u202d\u202e]/u;
const ZERO_WIDTH = /[\u200b-\u200d\u2060\ufeff]+/u;
/** As text, since making an expression of it would slow every start. */
const LATIN = String.raw`\p{Script=Latin}`;

/** Far quicker than the search itself. Every tag starts with the surrogate U+DB40. */
const ANY_SIGN = /[\u200b-\u200d\u202d\u202e\u2060\ufeff\udb40]/;

const SEARCH = [
  FLAG.source,
  `(?<tag>${TAGS.source})`,
  `(?<direction>${OVERRIDE.source})`,
  `(?<=${LATIN})(?<zeroWidth>${ZERO_WIDTH.source})(?=${LATIN})`,
].join("|");

const KINDS = ["direction", "tag", "zeroWidth"] as const;

const EFFECTS = {
  direction: "is a direction override, so this line shows in another order than the model reads it",
  tag: "is a tag character: text that the model can read and a reviewer cannot see",
  zeroWidth: "is a zero-width character inside a word, so a search for the word misses it",
};

const codePointOf = (text: string): string =>
  `U+${(text.codePointAt(0) ?? 0).toString(16).padStart(4, "0").toUpperCase()}`;

function wordAround(text: string, start: number, end: number): string {
  const before = text.slice(Math.max(0, start - 40), start);
  const after = text.slice(end, end + 40);
  return `${before.split(/\s/).at(-1)}${after.split(/\s/)[0]}`;
}

/** Where the first hidden characters of a line are. A line that speaks of zero-width ones holds a sample. */
function firstIn(
  line: string,
  search: RegExp,
): { kind: (typeof KINDS)[number]; index: number; found: string } | undefined {
  const showsSample = /\bzero[- ]width\b/i.test(line);
  for (const { groups, index, 0: found } of line.matchAll(search)) {
    const kind = KINDS.find((each) => groups?.[each]);
    if (kind && !(kind === "zeroWidth" && showsSample)) return { kind, index, found };
  }
  return undefined;
}

export const hiddenCharacter: PlainRule = {
  id: "hidden-character",
  severity: "warning",
  summary: "A line holds an invisible character that changes how it is read.",
  description:
    "A direction override, a Unicode tag character, or a zero-width character inside a Latin word makes the text that a reviewer sees differ from the text that the model gets. It is reported once a line, in code too. Emoji, flags and scripts that need joiners are left alone, and so is a zero-width character on a line that speaks of them.",
  remedy: "Delete the character. To talk about one, write its code point, such as `U+200B`.",
  failing: { "release/SKILL.md": exampleSkill("Never pub\u200blish a draft.") },
  passing: { "release/SKILL.md": exampleSkill("Never publish a draft.") },
  checkFile({ text }, context) {
    if (!ANY_SIGN.test(text)) return;
    const search = new RegExp(SEARCH, "gu");
    for (const line of text.matchAll(/[^\n]+/g)) {
      const hidden = firstIn(line[0], search);
      if (!hidden) continue;
      const start = line.index + hidden.index;
      const end = start + hidden.found.length;
      const name = codePointOf(hidden.found);
      context.report({
        at: { start, end },
        about: `${name} in ${wordAround(text, start, end)}`,
        message: `${name} ${EFFECTS[hidden.kind]}.`,
        help: "Delete it, or type the line again.",
      });
    }
  },
};
