import type { Document } from "../src/document/document.js";
import type { Block } from "../src/document/outline.js";
import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { sentencesIn } from "../src/prose/sentences.js";
import { quote } from "../src/text/messages.js";
import { spanAt, spanOfMatch, type Span } from "../src/text/span.js";

const MARK =
  /\bTODO[*_]*(?:\([\w@ -]{1,30}\))?:|\bTBD\b|\[(?:insert|Insert|INSERT)\s[^[\]]{1,120}\](?![([])/g;
/** Text that shows what the model will write, where a blank is for the model to fill. */
const SAMPLE =
  /\b(?:templates?|examples?|samples?|output|format|placeholders?|red flags?|anti-?patterns?|skeleton)\b/i;
const TALK =
  /\b(?:placeholders?|markers?|FIXME|comments?|such as|e\.g|like|instead of|never|no|not|avoid|remove|replace|mark(?:ed)?|label(?:led|ed)?|says?|literal(?:ly)?|leave|scan|flag)\b|n['’]t\b/i;

const CONTEXT = 500;

const isQuoted = (before: string): boolean =>
  before.split('"').length % 2 === 0 || /“[^”]*$|‘[^’]*$|(?:^|[\s(])'[^']*$/.test(before);

function isUnfilled(document: Document, block: Block, mark: Span): boolean {
  const unit = sentencesIn(document, mark)[0] ?? block;
  const readTo = (start: number): string =>
    document.reading.slice({ start: Math.max(start, mark.start - CONTEXT), end: mark.start });
  if (isQuoted(readTo(block.start))) return false;
  const line = document.lineAt(mark.start);
  const isNote =
    document.text.startsWith("TODO", mark.start) &&
    !/\b(?:a|an|any|each|every|the|no|or|and|as|with)\s*$/i.test(readTo(unit.start));
  const before = readTo(isNote ? Math.max(line.start, unit.start) : unit.start).replace(/^#+ /, "");
  const after = document.reading.slice({
    start: mark.end,
    end: Math.min(unit.end, mark.end + CONTEXT),
  });
  const intro = block.listIntro && document.reading.slice(block.listIntro);
  const isToWrite =
    /\b(?:write|use|put|enter|find|search for):?\s*$/i.test(before) &&
    document.text[mark.start] !== "[";
  if (
    TALK.test(before) ||
    isToWrite ||
    (intro?.endsWith(":") && (TALK.test(intro) || SAMPLE.test(intro)))
  )
    return false;
  const standsAlone = /^\W*$|[:(–—-]\s*$|\[$/.test(before);
  if (document.text[mark.start] === "[")
    return !/^ (?:placeholders?|markers?)\b/.test(after) && !block.quoted;
  if (document.slice(mark) !== "TBD")
    return standsAlone && !/^\s*(?:(?:comments?|markers?|and|or)\b|[,/])/.test(after);
  // In a table, a first column of terms defines them.
  if (
    block.kind === "cell" &&
    block.container &&
    !/[^\s|]/.test(document.text.slice(block.container.start, block.start))
  )
    return false;
  return (
    (standsAlone || /\b(?:is|are|still)\s$/.test(before)) &&
    /^\s*(?:[.)\]]|$|[:(–—-]\s?\w)/.test(after) &&
    !/\b(?:if|when|any|that)\b/i.test(before)
  );
}

export const placeholder: Rule = {
  id: "placeholder",
  severity: "warning",
  summary: "SKILL.md holds a placeholder that was never filled in.",
  description:
    "A `TODO:`, `TBD` or `[insert ...]` in the prose of SKILL.md is an instruction with a hole in it, which the model fills by guessing. One that is quoted, in code, talked about, or under a heading such as Template or Example is left alone.",
  remedy: "Write the missing text, or remove the line.",
  failing: { "release/SKILL.md": exampleSkill("TODO: say how to pick the version.") },
  passing: {
    "release/SKILL.md": exampleSkill("Raise the minor version when there is a new feature."),
  },
  *checkSkill({ main }) {
    if (!main) return;
    for (const match of main.slice(main.body).matchAll(MARK)) {
      const mark = spanOfMatch(match, main.body.start);
      const block = spanAt(main.outline.blocks, mark.start);
      if (!block || spanAt(main.code, mark.start) || main.isHidden(mark.start)) continue;
      const section = main.sectionAt(mark.start);
      const isSample = [section, section?.parent].some(
        (each) => each && each.depth > 1 && SAMPLE.test(each.title),
      );
      // A `TODO:` is the author's note to self wherever it stands.
      if ((isSample && !match[0].startsWith("TODO")) || !isUnfilled(main, block, mark)) continue;
      yield {
        at: main.at(mark),
        message: `${quote(match[0], 60)} is a placeholder that was never filled in.`,
        help: "Write the missing text, or remove it.",
      };
    }
  },
};
