/** Checks the block itself: the first bytes of the file, and its two `---` lines. */
import type { Document, Host, Report } from "../../src/engine/rule.js";
import { spanOfMatch, type Span } from "../../src/text/span.js";
import { NEED_DESCRIPTION, type Fault } from "./fault.js";
import { NO_DESCRIPTION } from "./keys.js";

const SKIPPED = "so Codex skips the skill";
/** YAML allows a tab and line breaks. */
const CONTROL = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f]/;

function missing(document: Document): Fault {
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
  const none = report(
    `SKILL.md has no frontmatter, ${NO_DESCRIPTION}.`,
    "Start the file with `---`, a `name`, a `description` and `---`, each on its own line.",
  );
  return { ...none, harms: NEED_DESCRIPTION };
}

function spaceAfter(document: Document, span: Span, which: string, effect: string): Fault {
  return {
    at: document.at(span),
    harms: ["gemini"],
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

/** What our YAML parser takes, and a host does not. */
export function* checkCharacters(
  document: Document,
  yaml: Span,
  hosts: readonly Host[],
): Generator<Fault> {
  const text = document.slice(yaml);
  const dashes = hosts.includes("claude-code") && /-{3,}/.exec(text);
  if (dashes) {
    yield {
      at: document.at(spanOfMatch(dashes, yaml.start)),
      severity: "error",
      about: "three dashes",
      message:
        "Claude Code ends the frontmatter at this `---`, and loses the rest of it, or all of it if this is inside quotes.",
      help: "Write a dash (—) or at most two hyphens. Quotes do not help.",
    };
  }
  const control = CONTROL.exec(text);
  if (control) {
    const code = control[0].charCodeAt(0).toString(16).padStart(4, "0").toUpperCase();
    yield {
      at: document.at(spanOfMatch(control, yaml.start)),
      harms: ["codex", "spec"],
      about: "control character",
      message: `The frontmatter holds the control character U+${code}, ${SKIPPED}.`,
      help: "Delete it.",
    };
  }
}

export function checkBlock(document: Document): Fault[] {
  const reports: Fault[] = [];
  const block = document.frontmatter;
  if (document.hasBom && document.text !== "") {
    reports.push({
      at: document.at(document.line(1)),
      harms: ["codex", "gemini", "spec"],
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
      message: `${above} comes before the frontmatter, ${SKIPPED} and Claude Code loads it with no metadata.`,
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
