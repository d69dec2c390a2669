import type { Document } from "../src/document/document.js";
import { fencesOf, type Fence } from "../src/document/fences.js";
import { exampleSkill, type Report, type Rule } from "../src/engine/rule.js";
import type { Span } from "../src/text/span.js";

/** A blank line, and then a capital letter or bold text: more likely a paragraph than code. */
const PARAGRAPH = /\n[ \t>]*\n[ \t>]*(?:\*\*|\p{Lu}\p{Ll})/u;

const lineOf = (document: Document, { start }: Span): number => document.position(start).line;

function endedEarly(document: Document, { opener, marks }: Fence, inner: Span): Report {
  const line = lineOf(document, opener);
  return {
    at: document.at(inner),
    message: `This fence is inside the one from line ${line}, so its closing marks end that one instead.`,
    help: `To nest them, open and close the outer fence with ${marks}${marks[0]}. Otherwise close it above this line.`,
    related: [{ at: document.at(opener), message: "the outer fence opens here" }],
  };
}

function cutOff(document: Document, { opener, marks }: Fence): Report {
  return {
    at: document.at(opener),
    message: "This fence is not closed inside its list item or quote, so prose is read as code.",
    help: `Indent all its lines as far as this one, and end it with ${marks}.`,
  };
}

function neverClosed(document: Document, { opener, marks }: Fence): Report {
  return {
    at: document.at(opener),
    message: "This fence never closes, so the rest of the file is code.",
    help: `End the code with a line of ${marks}, or remove this line if it is left over.`,
  };
}

function faultOf(document: Document, fence: Fence, previous?: Fence): Report | undefined {
  const { block, content, endedBy, inner } = fence;
  if (endedBy === "container")
    return PARAGRAPH.test(document.slice(content)) ? cutOff(document, fence) : undefined;
  if (endedBy === "marks" && !inner) return undefined;
  // The marks that were meant to close the fence above have opened this one.
  if (block.lang === "" && previous?.endedBy === "container") return cutOff(document, previous);
  return inner ? endedEarly(document, fence, inner) : neverClosed(document, fence);
}

export const unclosedFence: Rule = {
  id: "unclosed-fence",
  severity: "warning",
  summary: "A code fence never closes, or an inner fence ends it early.",
  description:
    "Fences of the same length do not nest: the marks that close the inner one end the outer one. From there on, rules and headings are read as code, and samples as rules, so a pin can pass or fail for the wrong reason. Only a file's first fault is reported, since later ones mostly follow from it. A fence that ends with its list item or quote is left alone, unless it swallows text.",
  remedy: "Close the fence. Give an outer fence more backticks than any fence inside it.",
  failing: {
    "release/SKILL.md": exampleSkill("```markdown\n# Notes\n\n```sh\nmake\n```\n```\n\nTag it."),
  },
  passing: {
    "release/SKILL.md": exampleSkill("````markdown\n# Notes\n\n```sh\nmake\n```\n````\n\nTag it."),
  },
  checkDocument(document) {
    let previous: Fence | undefined;
    for (const fence of fencesOf(document)) {
      const fault = faultOf(document, fence, previous);
      if (fault) return [fault];
      previous = fence;
    }
    return [];
  },
};
