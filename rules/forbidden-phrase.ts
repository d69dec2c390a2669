import { exampleSkill, pinRule } from "../src/engine/rule.js";

export const forbiddenPhrase = pinRule({
  id: "forbidden-phrase",
  summary: "A forbidden phrase or pattern is present.",
  description:
    "An entry of `forbidden_phrases` matches, in comments and struck text too, since the model reads those. Each hit is a finding, unless it is inside one of the entry's `except` phrases. A ban whose file, section or marker is gone also fails, because it would otherwise pass for ever.",
  remedy: "Remove the words, or say what to do instead.",
  failing: {
    "release/SKILL.md": exampleSkill("Use your judgement about the version."),
    "release/invariants.yaml":
      "forbidden_phrases:\n  - phrase: use your judgement\n    ignore_case: true\n",
  },
  passing: {
    "release/SKILL.md": exampleSkill("Raise the minor version when there is a new feature."),
  },
});
