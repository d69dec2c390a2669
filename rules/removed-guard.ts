import { lostGuards, type LostGuard } from "../src/change/lost-guards.js";
import type { ChangeRule } from "../src/change/review.js";
import type { Document } from "../src/document/document.js";
import { exampleSkill } from "../src/engine/rule.js";
import type { Skill } from "../src/project/skill.js";
import { quote } from "../src/text/messages.js";
import type { Location } from "../src/text/source.js";

/** The heading that the sentence was under, else the top of its file, else of SKILL.md. */
function formerPlace({ file, document, guard }: LostGuard, skill: Skill, main: Document): Location {
  const now = (skill.has(file) ? skill.document(file) : undefined) ?? main;
  const title = document.sectionAt(guard.start)?.title;
  return now.at(now.sections.find((section) => section.title === title)?.heading ?? now.line(1));
}

const LOSSES = {
  gone: "is no longer stated",
  negation: "has been turned round",
  condition: "has lost its condition, and is now an absolute",
};

export const removedGuard: ChangeRule = {
  id: "removed-guard",
  severity: "warning",
  summary: "With `--base`: a guard sentence is gone, or has lost its negation or its condition.",
  description:
    "A guard sentence says never, must, always or do not, or tells the model to stop, reject or refuse. This rule needs no pins: it looks for each guard of the base, from SKILL.md or a reference, anywhere in the skill as it is now. Moving, rewrapping or lightly rewording one is fine. It compares words and not meaning, so a rule that is restated in wholly new words is reported too.",
  remedy: "Write the rule back, with its condition.",
  base: { "release/SKILL.md": exampleSkill("Never retag a version that is already published.") },
  failing: { "release/SKILL.md": exampleSkill("Never retag a version.") },
  passing: {
    "release/SKILL.md": exampleSkill("Do not retag a version that is already published."),
  },
  *checkSkillChange({ before, after }) {
    // A file that cannot be read may still hold any of them, and has an error of its own.
    if (!after?.main || after.markdownPaths.some((file) => after.text(file) === undefined)) return;
    if (before.markdownPaths.every((file) => before.text(file) === after.text(file))) return;
    if (after.documents.length < after.markdownPaths.length) return;
    for (const lost of lostGuards(before, after)) {
      const { file, document, guard, loss, now } = lost;
      yield {
        at: now?.at ?? formerPlace(lost, after, after.main),
        about: now ? `${guard.text} → ${now.at.source.slice(now.at)}` : guard.text,
        message: `A guard of the base (${file}:${document.position(guard.start).line}) ${LOSSES[loss]}: ${quote(guard.text, 400)}`,
        help: "Write it back. If this is meant, approve it with `skillpin accept --base REF --reason TEXT`, so that a reviewer can agree.",
      };
    }
  },
};
