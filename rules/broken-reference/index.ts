import { exampleSkill, type Rule } from "../../src/engine/rule.js";
import { missingHostPaths } from "./host-paths.js";
import { brokenLinks } from "./links.js";
import { missingPaths } from "./paths.js";

export const brokenReference: Rule = {
  id: "broken-reference",
  severity: "warning",
  severityNote: "error for a link in SKILL.md, else warning",
  severityVaries: true,
  summary: "A link or a path names a file or heading that is not there.",
  description:
    "A model that cannot find a file usually carries on without it. This reports a relative link, image or link definition whose file or heading is missing, or differs in letter case. It also reports a missing `${CLAUDE_SKILL_DIR}/...` path, in code too, and a missing `references/`, `scripts/` or `assets/` path that starts a list item in bold, or is backticked in a skill that has that folder. The last two may be in a folder above the skill, in a sibling skill, or in a skill that the text names. A file is suggested only when it is the one best match for the end of the path, and is never an unrelated skill's. Templates, examples, comments, paths into a hidden folder that is not there, and files that the skill creates are left alone, and no URL is fetched.",
  remedy: "Correct the path, add the file, or remove the reference.",
  failing: { "release/SKILL.md": exampleSkill("Follow [the checklist](references/checklist.md).") },
  passing: { "release/references/checklist.md": "Tag the commit.\n" },
  checkFile({ document, skill }, context) {
    if (!skill || skill.isFragment) return;
    context.reportAll(brokenLinks(document, skill.subject));
    context.reportAll(missingPaths(document, skill.subject));
    context.reportAll(missingHostPaths(document, skill.subject));
  },
};
