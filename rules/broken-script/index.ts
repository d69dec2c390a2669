import { exampleSkill, type Rule } from "../../src/engine/rule.js";
import { homePaths } from "./home-paths.js";
import { runsOf } from "./runs.js";
import { notExecutable, withCrlf } from "./scripts.js";

const RUNS_SCRIPT = exampleSkill("Run `./scripts/tag.sh`.");

export const brokenScript: Rule = {
  id: "broken-script",
  severity: "warning",
  fixes: true,
  summary: "A shipped script cannot run.",
  description: [
    "A script that works for its author can fail for everyone who installs the skill. This reports:",
    "",
    '- A script with a `#!` line that a command runs directly, and that is not executable. The path may start at the skill\'s folder, `${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}`. A script that is given to its interpreter, or that a `chmod +x` comes before, is left alone. So is prose that only names one, such as "Run `scripts/count.py`", or that shortens a command which the skill also gives with its interpreter.',
    "- A shell script whose first line ends in CRLF.",
    "- A path in markdown that leads through someone's home folder to a file of the skill. In a hidden folder of the skill, only a path that is run counts.",
    "",
    "Where git tracks the file, its mode and bytes decide, so that a Windows checkout is quiet. A mend on the disk counts before it is added, except with `--staged`, and a `chmod` does not where `core.fileMode` is off. `lintFiles` knows no modes, and reports none.",
  ].join("\n"),
  remedy:
    "Run `chmod +x` on the script, as `--fix` does. On Windows, run `git update-index --chmod=+x`. Save shell scripts with LF endings, and write paths from the skill's folder.",
  failing: { "release/SKILL.md": RUNS_SCRIPT, "release/scripts/tag.sh": "#!/bin/sh\ngit tag\n" },
  passing: { "release/SKILL.md": exampleSkill("Run `sh scripts/tag.sh`.") },
  checkSkill({ subject: skill }, context) {
    const runs = runsOf(skill);
    context.reportAll(notExecutable(skill, runs));
    context.reportAll(withCrlf(skill, runs));
    for (const document of skill.documents) context.reportAll(homePaths(document, skill));
  },
};
