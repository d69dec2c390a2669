import { exampleSkill, pinRule } from "../src/engine/rule.js";

export const order = pinRule({
  id: "order",
  summary: "Things are not in their pinned order.",
  description:
    "The first occurrences of the items of an `order` entry are out of order, or one is missing. A model acts as it reads, and a host keeps only the start, so a limit that follows its action comes too late.",
  remedy: "Move the item that the finding points at below the one before it.",
  failing: {
    "release/SKILL.md": exampleSkill("Push the tag. Run the tests."),
    "release/invariants.yaml": "order:\n  - [Run the tests, Push the tag]\n",
  },
  passing: { "release/SKILL.md": exampleSkill("Run the tests. Push the tag.") },
});
