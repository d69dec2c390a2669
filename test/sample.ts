/** The small pinned skill that the tests of commands and formats share. */
import { project } from "./command.js";
import { skill } from "./helpers.js";

export const PINS = {
  required_phrases: [
    { phrase: "Never retag", why: "100%\n::error::two" },
    { phrase: "Stop", file: "x.md" },
  ],
};

/** @param more Ends the body of both the skill that passes and the one that fails. */
export function sampleSkill(more = "") {
  const GOOD = skill(`Never retag.${more}`);
  const BAD = skill(`Tag freely.${more}`);
  const sample = (text = GOOD, at = "a") =>
    project({
      [`${at}/SKILL.md`]: text,
      [`${at}/x.md`]: "Stop.\n",
      [`${at}/invariants.yaml`]: PINS,
    });
  return { GOOD, BAD, sample };
}
