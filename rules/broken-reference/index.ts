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
    "A model that cannot find a file usually carries on without it. This reports:\n\n" +
    "- A relative link, image or link definition whose file or heading is missing, differs in letter case, or is found only from a folder above. No wording excuses a link. In SKILL.md it is an error, unless it is found from above or its text reads as an example or as a file to be made.\n" +
    "- A missing `${CLAUDE_SKILL_DIR}/...` path, in code too.\n" +
    "- A missing `${CLAUDE_PLUGIN_ROOT}/...` path, or one through the skill's own folder such as `.claude/skills/release/notes.md`, that a link or a command reads or runs.\n" +
    "- A missing `references/`, `scripts/` or `assets/` path that starts a list item in bold, or is backticked in a skill that has that folder. A backticked `scripts/` path counts only where it is run, as does one in a shell block of SKILL.md, and each script is reported once in a file. Such a file may be in a folder above the skill, in a sibling skill, or in a skill that the text names.\n\n" +
    "A file is suggested only when it is the one best match for the end of the path, and is never an unrelated skill's. Templates, comments and links into a hidden folder that is not there are left alone. So is a path that is no link, if it is an example or the skill creates the file. No URL is fetched.",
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
