import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { findExactly } from "../src/files/files.js";
import { onePerEntry } from "../src/pins/groups.js";

export const enforcedBy: Rule = {
  id: "enforced-by",
  severity: "error",
  summary: "The script or test that enforces a pinned rule is gone.",
  description:
    "The `enforced_by` of an entry names no file in the skill folder or the project root. The prose still promises a check that nothing makes.",
  remedy: "Restore the file, or give the entry its new path.",
  failing: {
    "release/SKILL.md": exampleSkill("Tag only a clean tree."),
    "release/invariants.yaml":
      "required_phrases:\n  - phrase: only a clean tree\n    enforced_by: scripts/clean.sh\n",
  },
  passing: { "release/scripts/clean.sh": "git diff --quiet\n" },
  waiver: "none",
  reportsPins: true,
  checkSubject({ pins, folder, project }, context) {
    for (const pin of onePerEntry(pins.filter((each) => each.enforced_by !== undefined))) {
      const path = pin.enforced_by;
      if (
        path === undefined ||
        [folder, project.root].some((from) => findExactly(project.files, from, path))
      )
        continue;
      context.report({
        pin,
        at: pin.origin.keys.enforced_by ?? pin.origin.at,
        message: `\`${path}\`, which enforces this pin, is ${folder === project.root ? "not in" : "in neither the skill folder nor"} the project root.`,
        help: "Restore the file, or give `enforced_by` its new path.",
      });
    }
  },
};
