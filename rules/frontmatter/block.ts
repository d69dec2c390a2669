/** Checks the block itself: the first bytes of the file, and its two `---` lines. */
import type { Document, Report } from "../../src/engine/rule.js";
import { spanOfMatch, type Span } from "../../src/text/span.js";
import { NO_DESCRIPTION } from "./keys.js";

const SKIPPED = "so Codex skips the skill";

function missing(document: Document): Report {
  const report = (message: string, help: string, span = document.line(1)): Report => ({
    at: document.at(span),
    severity: "error",
    about: "no frontmatter",
    message,
    help,
  });
  const { text } = document;
  if (text.trim() === "")
    return report(
      "SKILL.md is empty.",
      "Start it with `---`, a `name`, a `description` and `---`, each on its own line.",
    );
  if (/^---[ \t]*(?:\n|$)/.test(text.trimStart()))
    return report(
      `The frontmatter is never closed, ${SKIPPED}.`,
      "End it with a line that holds only `---`.",
    );
  const late = /^---[ \t]*\n(?:name|description):/m.exec(text);
  if (
    late &&
    !document.codeBlocks.some((block) => block.start < late.index && late.index < block.end)
  ) {
    return report(
      `The frontmatter is not at the top of the file, ${SKIPPED}.`,
      "Move it above everything else.",
      document.lineAt(late.index),
    );
  }
  return report(
    `SKILL.md has no frontmatter, ${NO_DESCRIPTION}.`,
    "Start the file with `---`, a `name`, a `description` and `---`, each on its own line.",
  );
}

function spaceAfter(document: Document, span: Span, which: string, effect: string): Report {
  return {
    at: document.at(span),
    severity: "error",
    about: `space after the ${which} line`,
    message: `There is white space after the ${which} \`---\`, so Gemini CLI ${effect}.`,
    help: "Remove it.",
    fix: {
      title: "Remove the space after ---",
      start: document.savedOffset(span.start),
      end: document.savedOffset(span.end),
      text: "",
    },
  };
}

export function checkBlock(document: Document): Report[] {
  const reports: Report[] = [];
  const block = document.frontmatter;
  if (document.hasBom && document.text !== "") {
    reports.push({
      at: document.at(document.line(1)),
      severity: "error",
      about: "byte order mark",
      message:
        "The file starts with a byte order mark (BOM), so Codex and Gemini CLI drop the skill.",
      help: "Save it as UTF-8 without a BOM.",
      fix: { title: "Remove the BOM", start: 0, end: 1, text: "" },
    });
  }
  if (!block) return [...reports, missing(document)];
  if (block.opening.start > 0) {
    const above =
      document.text.slice(0, block.opening.start).trim() === "" ? "A blank line" : "A comment";
    reports.push({
      at: document.at(document.line(1)),
      severity: "error",
      about: "text above the frontmatter",
      message: `${above} comes before the frontmatter, ${SKIPPED}.`,
      help: "Make `---` the first line.",
    });
  }
  const padding = { start: block.opening.start + 3, end: block.opening.end };
  if (padding.end > padding.start)
    reports.push(spaceAfter(document, padding, "opening", "drops the skill"));
  const trailing = /(?<=^---)[ \t]+/.exec(document.text.slice(block.yaml.end, block.end));
  if (trailing) {
    const span = spanOfMatch(trailing, block.yaml.end);
    reports.push(spaceAfter(document, span, "closing", "loads the skill with an empty body"));
  }
  return reports;
}
