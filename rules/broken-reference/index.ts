import { exampleSkill, type Rule } from "../../src/engine/rule.js";
import { brokenLinks } from "./links.js";
import { missingPaths } from "./paths.js";

export const brokenReference: Rule = {
  id: "broken-reference",
  severity: "warning",
  severityNote: "error for a link in SKILL.md, else warning",
  severityVaries: true,
  summary: "A link or a backticked path names a file or heading that is not there.",
  description:
    "A model that cannot find a file usually carries on without it. This reports a relative link, image or link definition whose file or heading is missing, or differs in letter case. It also reports a backticked `references/`, `scripts/` or `assets/` path when the skill has that folder, and the file is not there, in a folder above the skill or in a sibling skill. Templates, examples, comments and files that the skill creates are left alone, and no URL is fetched.",
  remedy: "Correct the path, add the file, or remove the reference.",
  failing: { "release/SKILL.md": exampleSkill("Follow [the checklist](references/checklist.md).") },
  passing: { "release/references/checklist.md": "Tag the commit.\n" },
  *checkFile(document, skill) {
    yield* brokenLinks(document, skill);
    yield* missingPaths(document, skill);
  },
};
