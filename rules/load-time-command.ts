import type { Code, Nodes, Parents } from "mdast";
import { exampleSkill, type PlainRule } from "../src/engine/contract.js";

/** !`git status` or a fence that opens with ```!, but not the end of `panic!` or "Done!" before code */
const COMMAND = /(?<=^|\s)(?:!`[^`\n]+`|```!(?=\s*\n))/g;
/** !`command`, !`<your command>` */
const BLANK = /^!`(?:command|cmd|<[^<>]*>|\.{3}|…)`$/;
const COMMENT = /<!--[^]*?(?:-->|$)/g;
/** The end of a paragraph that introduces a sample. */
const INTRODUCES_SAMPLE = /\b(?:examples?|like this|syntax)\b[^.\n]*$/i;

interface Part {
  readonly start: number;
  readonly end: number;
  readonly kind: "an example" | "a code span" | "a comment";
}

const spanOf = (node?: Nodes): [start: number, end: number] => [
  node?.position?.start.offset ?? 0,
  node?.position?.end.offset ?? 0,
];

/** A fence alone proves nothing: authors put a command in one so that its output is fenced. */
function isSample({ lang, value }: Code, textBefore: string): boolean {
  return (
    /^(?:markdown|mdx?)$/i.test(lang ?? "") ||
    /^---\n[\w-]+:/.test(value) ||
    INTRODUCES_SAMPLE.test(textBefore)
  );
}

/** The parts of a file that are plainly not meant to run. */
function* unmeantParts(parent: Parents, text: string): Generator<Part> {
  for (const [index, node] of parent.children.entries()) {
    const [start, end] = spanOf(node);
    if ("children" in node) yield* unmeantParts(node, text);
    else if (node.type === "inlineCode") yield { start, end, kind: "a code span" };
    else if (node.type === "code") {
      const before = text.slice(...spanOf(parent.children[index - 1]));
      if (isSample(node, before)) yield { start, end, kind: "an example" };
    } else if (node.type === "html") {
      for (const { 0: comment, index: at } of text.slice(start, end).matchAll(COMMENT))
        yield { start: start + at, end: start + at + comment.length, kind: "a comment" };
    }
  }
}

export const loadTimeCommand: PlainRule = {
  id: "load-time-command",
  severity: "warning",
  summary: "Claude Code will run a command that SKILL.md only shows, or has in a comment.",
  description:
    "Claude Code runs each `` !`command` `` in SKILL.md as it loads the skill, and no fence, code span or comment stops it. The rule reports one that is plainly not meant to run: in a comment, in a code span, with a blank such as `command` for its command, or in a fence that holds a sample. Such a fence is marked as markdown, starts with frontmatter, or is introduced as an example. Anywhere else the command is taken to be meant.",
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
    if (!/!`|`!/.test(main.text) || main.text.search(COMMAND) < 0) return;
    const { text, tree } = main;
    const shown = [...unmeantParts(tree, text)];
    const bodyStart =
      tree.children.find(({ type }) => type !== "yaml")?.position?.start.offset ?? 0;
    for (const { 0: command, index: start } of text.matchAll(COMMAND)) {
      // A fence that opens with ```! is not a sample of itself.
      const part = shown.find((each) => each.start < start && start < each.end);
      if (start < bodyStart || (!part && !BLANK.test(command))) continue;
      context.report({
        at: { start, end: start + command.length },
        message: `Claude Code runs this command when it loads the skill, even in ${part?.kind ?? "an example"}.`,
        help:
          part?.kind === "a comment"
            ? "Delete it, or remove its `!`."
            : "Move the example to a reference file, or describe it in words.",
      });
    }
  },
};
