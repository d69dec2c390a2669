import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { spanOfMatch } from "../src/text/span.js";

/** !`git status`, but not the end of `panic!` or "Done!" before code */
const COMMAND = /(?<=^|\s)!`[^`\n]+`/g;

export const loadTimeCommand: Rule = {
  id: "load-time-command",
  severity: "warning",
  summary: "Claude Code will run a command that SKILL.md only shows as an example.",
  description:
    "Claude Code runs each `` !`command` `` in SKILL.md as it loads the skill, and a code fence does not stop it. The rule reports one in a fence that is marked as markdown, where it is a sample of what to write. Anywhere else it is taken to be meant.",
  remedy: "Move the example to a reference file, which the model reads as plain text.",
  failing: {
    "release/SKILL.md": exampleSkill("Write this:\n\n```markdown\nTags: !`git tag`\n```"),
  },
  passing: {
    "release/SKILL.md": exampleSkill("Write what `references/sample.md` shows."),
    "release/references/sample.md": "```markdown\nTags: !`git tag`\n```\n",
  },
  *checkSkill({ main, project }) {
    if (!main || !project.hosts.includes("claude-code")) return;
    for (const block of main.codeBlocks) {
      if (!/^(?:markdown|md|mdx)$/i.test(block.lang ?? "")) continue;
      for (const match of main.slice(block).matchAll(COMMAND)) {
        yield {
          at: main.at(spanOfMatch(match, block.start)),
          message: "Claude Code runs this command when it loads the skill, even in an example.",
          help: "Move the example to a reference file, or describe it in words.",
        };
      }
    }
  },
};
