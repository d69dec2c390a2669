import { exampleSkill, type Block, type Document, type Rule } from "../../src/engine/rule.js";
import {
  announcesSample,
  endsInsideQuotes,
  expectsNoun,
  introducesMentions,
  kindOfPlaceholder,
  mayHavePlaceholder,
  PLACEHOLDER,
  readsAsUnfilled,
} from "./wording.js";
import { sentencesIn } from "../../src/passages/sentences.js";
import { quote } from "../../src/text/messages.js";
import { spanAt, spanOfMatch, type Span } from "../../src/text/span.js";

/** How many characters are read on each side of a placeholder. */
const CONTEXT = 500;

function isInSampleSection(document: Document, mark: Span): boolean {
  const section = document.sectionAt(mark.start);
  return [section, section?.parent].some(
    (each) => each && each.depth > 1 && announcesSample(each.title),
  );
}

function isFirstCell(document: Document, { kind, container, start }: Block): boolean {
  if (kind !== "cell" || !container) return false;
  return !/[^\s|]/.test(document.text.slice(container.start, start));
}

function isUnfilled(document: Document, block: Block, mark: Span): boolean {
  const kind = kindOfPlaceholder(document.slice(mark));
  // A `TODO:` is the author's note to self wherever it stands.
  if (kind !== "todo" && isInSampleSection(document, mark)) return false;
  if (kind === "insert" && block.quoted) return false;
  // In a table, a first column of terms defines them.
  if (kind === "tbd" && isFirstCell(document, block)) return false;
  // A cell that goes on, as in "TBD (after the vote)", has its value.
  if (kind === "tbd" && block.kind === "cell" && /^TBD\W+\w/.test(document.reading.slice(block)))
    return false;
  if (block.listIntro && introducesMentions(document.reading.slice(block.listIntro))) return false;

  const readFrom = (start: number): string =>
    document.reading.slice({ start: Math.max(start, mark.start - CONTEXT), end: mark.start });
  if (endsInsideQuotes(readFrom(block.start))) return false;

  const sentence = sentencesIn(document, mark)[0] ?? block;
  const isNote = kind === "todo" && !expectsNoun(readFrom(sentence.start));
  const start = isNote
    ? Math.max(document.lineAt(mark.start).start, sentence.start)
    : sentence.start;
  const end = Math.min(sentence.end, mark.end + CONTEXT);
  const before = readFrom(start).replace(/^#+ /, "");
  return readsAsUnfilled(kind, before, document.reading.slice({ start: mark.end, end }));
}

export const placeholder: Rule = {
  id: "placeholder",
  severity: "warning",
  summary: "SKILL.md holds a placeholder that was never filled in.",
  description:
    "A `TODO:`, `TBD` or `[insert ...]` in the prose of SKILL.md is an instruction with a hole in it, which the model fills by guessing. One that is quoted, in code, talked about, or under a heading such as Template or Example is left alone. So is a skill under a `templates` folder whose own name is a blank.",
  remedy: "Write the missing text, or remove the line.",
  failing: { "release/SKILL.md": exampleSkill("TODO: say how to pick the version.") },
  passing: {
    "release/SKILL.md": exampleSkill("Raise the minor version when there is a new feature."),
  },
  checkSkill(skill, context) {
    const { main } = skill;
    if (!main || !mayHavePlaceholder(main.text) || skill.isTemplate) return;
    for (const match of main.slice(main.body).matchAll(PLACEHOLDER)) {
      const mark = spanOfMatch(match, main.body.start);
      const block = spanAt(main.outline.blocks, mark.start);
      if (!block || spanAt(main.code, mark.start) || main.isHidden(mark.start)) continue;
      if (!isUnfilled(main, block, mark)) continue;
      context.report({
        at: main.at(mark),
        about: main.slice(sentencesIn(main, mark)[0] ?? mark),
        message: `${quote(match[0], 60)} is a placeholder that was never filled in.`,
        help: "Write the missing text, or remove it.",
      });
    }
  },
};
