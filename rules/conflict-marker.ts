import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { spanAt, spanOfMatch } from "../src/text/span.js";

/** A first or last marker with its label. A lone `=======` underlines a heading. */
const MARKER = /^(?:<{7}|>{7}) [^\s<>].*/gm;

export const conflictMarker: Rule = {
  id: "conflict-marker",
  severity: "warning",
  summary: "A merge conflict, or one of its markers, was left in a file.",
  description:
    "The model reads both sides of a conflict, and has to guess which one holds. Text inside a conflict meets no pin. A marker that is left over is reported too. Markers that a code block shows as a sample are left alone.",
  remedy: "Keep the right text, and delete the other side and the markers.",
  failing: {
    "release/SKILL.md": exampleSkill("<<<<<<< HEAD\nTag it.\n=======\nShip it.\n>>>>>>> ship"),
  },
  passing: { "release/SKILL.md": exampleSkill("Tag it.") },
  checkFile({ document }, context) {
    const { text } = document;
    if (!text.includes("<<<<<<<") && !text.includes(">>>>>>> ")) return;
    const { conflicts, code } = document;
    for (const { start } of conflicts) {
      context.report({
        at: document.at(document.lineAt(start)),
        message: "A merge conflict was left here, so the model reads both sides.",
        help: "Keep the right text, and delete the other side and the markers.",
      });
    }
    for (const match of text.matchAll(MARKER)) {
      if (spanAt(conflicts, match.index) || spanAt(code, match.index)) continue;
      context.report({
        at: document.at(spanOfMatch(match)),
        message: "This marker is left over from a merge conflict.",
        help: "Delete the line, and check that the text beside it is the side that you meant to keep.",
      });
    }
  },
};
