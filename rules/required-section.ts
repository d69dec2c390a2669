import { exampleSkill, pinRule } from "../src/engine/rule.js";

export const requiredSection = pinRule({
  id: "required-section",
  summary: "A required section is missing.",
  description:
    "No heading matches an entry of `required_sections`. A `#` line in a code fence or a comment is no heading.",
  remedy: "Restore the heading, or give the entry its new name.",
  failing: {
    "release/SKILL.md": exampleSkill("## Steps\n\nTag the commit."),
    "release/invariants.yaml": "required_sections: [Boundaries]\n",
  },
  passing: {
    "release/SKILL.md": exampleSkill(
      "## Boundaries\n\nTouch only the release branch.\n\n## Steps\n\nTag the commit.",
    ),
  },
});
