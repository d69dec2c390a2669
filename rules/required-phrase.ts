import { exampleSkill, pinRule } from "../src/engine/rule.js";

export const requiredPhrase = pinRule({
  id: "required-phrase",
  summary: "A required phrase or pattern is missing.",
  description:
    "An entry of `required_phrases` has no match in its scope, has the wrong `count`, or has lost its file, section or marker. Nothing else shows that an edit dropped a rule: the model just stops following it. The finding says whether the phrase moved, was reworded or is gone.",
  remedy: "Restore the words. If the change was meant, change the entry in the same commit.",
  failing: {
    "release/SKILL.md": exampleSkill("Push the tag."),
    "release/invariants.yaml":
      "required_phrases:\n  - phrase: Never force-push\n    why: It loses other people's commits.\n",
  },
  passing: { "release/SKILL.md": exampleSkill("Push the tag. **Never** force-push.") },
});
