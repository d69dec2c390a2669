import { exampleSkill, pinRule } from "../src/engine/rule.js";

export const requiredCondition = pinRule({
  id: "required-condition",
  summary: "A rule was dropped, inverted or cut loose from its condition.",
  description:
    "No sentence in scope states both the `when` and the action of an entry of `required_conditions`, the right way round. Shortening a rule often turns it into an absolute, which the model then applies everywhere.",
  remedy: "State the circumstance and the action in one sentence, in any wording.",
  failing: {
    "release/SKILL.md": exampleSkill("Never redo a phase."),
    "release/invariants.yaml": "required_conditions:\n  - { when: checkpoint, never: redo }\n",
  },
  passing: { "release/SKILL.md": exampleSkill("If a phase has a checkpoint, do not redo it.") },
});
