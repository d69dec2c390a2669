import type { Document } from "../src/document/document.js";
import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { speaksOfZeroWidth } from "../src/prose/samples.js";
import { codePointOf, findHiddenCharacters } from "../src/text/hidden-characters.js";
import type { Span } from "../src/text/span.js";

const EFFECTS = {
  direction: "is a direction override, so this line shows in another order than the model reads it",
  tag: "is a tag character: text that the model can read and a reviewer cannot see",
  zeroWidth: "is a zero-width character inside a word, so a search for the word misses it",
};

function wordAround(document: Document, { start, end }: Span): string {
  const before = document.text.slice(Math.max(0, start - 40), start);
  const after = document.text.slice(end, end + 40);
  return `${before.split(/\s/).at(-1)}${after.split(/\s/)[0]}`;
}

export const hiddenCharacter: Rule = {
  id: "hidden-character",
  severity: "warning",
  summary: "A line holds an invisible character that changes how it is read.",
  description:
    "A direction override, a Unicode tag character, or a zero-width character inside a Latin word makes the text that a reviewer sees differ from the text that the model gets. It is reported once a line, in code too. Emoji, flags and scripts that need joiners are left alone, and so is a zero-width character on a line that speaks of them.",
  remedy: "Delete the character. To talk about one, write its code point, such as `U+200B`.",
  failing: { "release/SKILL.md": exampleSkill("Never pub\u200blish a draft.") },
  passing: { "release/SKILL.md": exampleSkill("Never publish a draft.") },
  *checkDocument(document) {
    let reportedTo = 0;
    for (const hidden of findHiddenCharacters(document.text)) {
      if (hidden.start < reportedTo) continue;
      const line = document.lineAt(hidden.start);
      if (hidden.kind === "zeroWidth" && speaksOfZeroWidth(document.slice(line))) continue;
      reportedTo = line.end;
      yield {
        at: document.at(hidden),
        about: `${codePointOf(document.slice(hidden))} in ${wordAround(document, hidden)}`,
        message: `${codePointOf(document.slice(hidden))} ${EFFECTS[hidden.kind]}.`,
        help: "Delete it, or type the line again.",
      };
    }
  },
};
