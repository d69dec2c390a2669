import { exampleSkill, pinRule } from "../src/engine/rule.js";

export const notation = pinRule({
  id: "notation",
  summary: "A scope uses a form that its entry forbids.",
  description:
    'The scope of a `notation` entry holds a code fence, a field line such as `TASK: ...`, or a deferral such as "to be decided later". It looks at form only, never at the method that the text chooses.',
  remedy: "Write plain sentences, and make the decision that was put off.",
  failing: {
    "release/SKILL.md": exampleSkill("## Plan\n\nTASK: tag the commit"),
    "release/invariants.yaml": "notation:\n  - { section: Plan, forbid: [fields, deferrals] }\n",
  },
  passing: { "release/SKILL.md": exampleSkill("## Plan\n\nTag the commit.") },
});
