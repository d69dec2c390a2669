import { exampleSkill, type PlainRule } from "../src/engine/contract.js";

/** !`git status`, but not the end of `panic!` or "Done!" before code */
const COMMAND = /(?<=^|\s)!`[^`\n]+`/g;
const MARKDOWN_FENCE = /^(?:`{3,}|~{3,})[ \t]*(?:markdown|mdx?)(?!\S)/i;

export const loadTimeCommand: PlainRule = {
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
  checkSkill({ files: [main], hosts }, context) {
    if (main?.path !== "SKILL.md" || !hosts.includes("claude-code")) return;
    if (!main.text.includes("!`") || main.text.search(COMMAND) < 0) return;
    for (const passage of main.passages) {
      const written = main.text.slice(passage.start, passage.end);
      if (passage.form !== "code" || !MARKDOWN_FENCE.test(written)) continue;
      for (const { 0: command, index } of written.matchAll(COMMAND)) {
        const start = passage.start + index;
        context.report({
          at: { start, end: start + command.length },
          message: "Claude Code runs this command when it loads the skill, even in an example.",
          help: "Move the example to a reference file, or describe it in words.",
        });
      }
    }
  },
};
