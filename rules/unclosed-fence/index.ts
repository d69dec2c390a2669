import { fencesOf, type Fence } from "./fences.js";
import { exampleSkill, type Document, type Report, type Rule } from "../../src/engine/rule.js";
import type { Span } from "../../src/text/span.js";

/** One fence's marks are like another's. */
const withNextLine = (document: Document, { start, end }: Span): string =>
  document.slice({ start, end: document.line(document.position(end).line + 1).end });

/** A blank line, and then a capital letter or bold text: more likely a paragraph than code. */
const PARAGRAPH = /\n[ \t>]*\n[ \t>]*(?:\*\*|\p{Lu}\p{Ll})/u;

const lineOf = (document: Document, { start }: Span): number => document.position(start).line;

function endedEarly(document: Document, { opener, marks }: Fence, inner: Span): Report {
  const line = lineOf(document, opener);
  return {
    at: document.at(inner),
    about: withNextLine(document, inner),
    message: `This fence is inside the one from line ${line} and is no shorter, so it ends that one early.`,
    help: `To nest them, open and close the outer fence with ${marks}${marks[0]}. Otherwise close it above this line.`,
    related: [{ at: document.at(opener), message: "the outer fence opens here" }],
  };
}

function cutOff(document: Document, { opener, marks }: Fence): Report {
  return {
    at: document.at(opener),
    about: withNextLine(document, opener),
    message: "This fence is not closed inside its list item or quote, so prose is read as code.",
    help: `Indent all its lines as far as this one, and end it with ${marks}.`,
  };
}

function neverClosed(document: Document, { opener, marks, endedBy }: Fence): Report {
  const swallowed = endedBy === "file" ? "the rest of the file" : "the text below it";
  return {
    at: document.at(opener),
    about: withNextLine(document, opener),
    message: `This fence has no closing marks of its own, so ${swallowed} is code.`,
    help: `End the code with a line of ${marks}, or remove this line if it is left over.`,
  };
}

/** A fence with no language and a blank first line: its marks were more likely meant to close one. */
const looksLikeAnEnd = (document: Document, { block, content }: Fence): boolean =>
  block.lang === "" && /^(?:\n[ \t>]*(?:\n|$)|$)/.test(document.slice(content));

/** The closing marks of a markdown sample, if text follows at once: they were meant to open a fence. */
function falseEndOf(document: Document, { block }: Fence): Span | undefined {
  if (block.lang !== "markdown" && block.lang !== "md") return undefined;
  const line = lineOf(document, { start: block.end, end: block.end });
  const below = document.slice(document.line(line + 1));
  return /^[ \t>]*(?:```|~~~|$)/.test(below) ? undefined : document.line(line);
}

/** The cause, if a fence shows a fault. Past a cause, opening and closing marks swap roles. */
function faultOf(document: Document, fence: Fence, above: readonly Fence[]): Report | undefined {
  const { block, content, endedBy, inner } = fence;
  if (endedBy === "container")
    return PARAGRAPH.test(document.slice(content)) ? cutOff(document, fence) : undefined;
  if (endedBy === "marks" && !inner) return undefined;
  const previous = above.at(-1);
  if (block.lang === "" && previous?.endedBy === "container") return cutOff(document, previous);
  if (!looksLikeAnEnd(document, fence))
    return inner ? endedEarly(document, fence, inner) : neverClosed(document, fence);

  const index = above.findLastIndex((each) => !looksLikeAnEnd(document, each));
  const outer = above[index];
  const falseEnd = outer && falseEndOf(document, outer);
  if (falseEnd) return endedEarly(document, outer, falseEnd);
  if (document.slice(content).trim() === "") return undefined;
  return neverClosed(document, above[index + 1] ?? fence);
}

export const unclosedFence: Rule = {
  id: "unclosed-fence",
  severity: "warning",
  summary: "A code fence never closes, or an inner fence ends it early.",
  description:
    "Fences of the same length do not nest: the marks that close the inner one end the outer one. From there on, rules and headings are read as code, and samples as rules, so a pin can pass or fail for the wrong reason. Only a file's first fault is reported, since later ones mostly follow from it. Outside the main file, an inner fence is reported only if the skill has pins. A fence that swallows no text is left alone, such as one that ends with its list item or quote.",
  remedy: "Close the fence. Give an outer fence more backticks than any fence inside it.",
  failing: {
    "release/SKILL.md": exampleSkill("```markdown\n# Notes\n\n```sh\nmake\n```\n```\n\nTag it."),
  },
  passing: {
    "release/SKILL.md": exampleSkill("````markdown\n# Notes\n\n```sh\nmake\n```\n````\n\nTag it."),
  },
  checkFile({ document, subject }, context) {
    if (!document.text.includes("```") && !document.text.includes("~~~")) return;
    const above: Fence[] = [];
    for (const fence of fencesOf(document)) {
      const fault = faultOf(document, fence, above);
      // A model reads nested fences as they were meant. Only a pin is misled by them.
      const isHarmless = fault?.related && document !== subject.main && subject.pins.length === 0;
      if (fault) return isHarmless ? undefined : context.report(fault);
      above.push(fence);
    }
  },
};
