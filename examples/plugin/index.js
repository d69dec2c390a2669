// @ts-check
/** @import { Nodes } from "mdast" */
/** @import { Plugin, Rule } from "skillpin" */

/** @param {string} body */
const skillWith = (body, frontmatter = "") => ({
  "release/SKILL.md": `---\nname: release\ndescription: Cuts a release.\n${frontmatter}---\n\n${body}\n`,
});

/**
 * @param {Nodes} node
 * @returns {Generator<Nodes>}
 */
function* nodesIn(node) {
  yield node;
  if ("children" in node) for (const child of node.children) yield* nodesIn(child);
}

/** @type {Rule} */
const owner = {
  id: "owner",
  severity: "warning",
  summary: "A skill does not say who maintains it.",
  failing: skillWith("Tag the commit."),
  passing: skillWith("Tag the commit.", "metadata:\n  owner: platform-team\n"),
  checkSkill({ name, frontmatter }, context) {
    const { owner } = Object(frontmatter.metadata);
    if (typeof owner === "string" && owner.trim() !== "") return;
    context.report({
      message: `${name} has no owner.`,
      help: "Name a team as `owner`, under `metadata` in the frontmatter.",
    });
  },
};

/** @type {Rule} */
const fenceLanguage = {
  id: "fence-language",
  severity: "warning",
  summary: "A code block does not say whether it is a command, a file or output.",
  failing: skillWith("```\ngit tag v1\n```"),
  passing: skillWith("```sh\ngit tag v1\n```"),
  checkFile(file, context) {
    for (const node of nodesIn(file.tree)) {
      if (node.type !== "code" || node.lang) continue;
      context.report({
        at: node,
        message: "This code block has no language.",
        help: "Fence it, with `sh` for a command or `text` for output.",
      });
    }
  },
};

/** @type {Rule} */
const longSentence = {
  id: "long-sentence",
  severity: "warning",
  summary: "A sentence has more words than the option `max`, which is 40 by default.",
  failing: skillWith(`${"Build it and test it and ".repeat(7)}tag it.`),
  passing: skillWith("Build it. Test it. Tag it."),
  checkFile(file, context) {
    const { max = 40 } = context.options;
    if (typeof max !== "number") throw new Error("The option max must be a number.");
    for (const passage of file.passages) {
      const words = passage.text.split(/\s+/).length;
      if (passage.form !== "sentence" || words <= max) continue;
      context.report({
        at: passage,
        message: `This sentence has ${words} words, and the limit is ${max}.`,
        help: "Give each instruction a sentence of its own.",
      });
    }
  },
};

/** @type {Plugin} */
export default { name: "house", rules: [owner, fenceLanguage, longSentence] };
