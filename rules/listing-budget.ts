import { exampleSkill, type LintedSkill, type Rule } from "../src/engine/rule.js";
import { figure, listOf, plural } from "../src/text/messages.js";

/** In code points. A host lists a skill with no `name` by its folder's. */
function listedLength(skill: LintedSkill): number {
  const valueOf = (key: string): string | undefined => skill.field(key)?.value.trim();
  return [...(valueOf("name") ?? skill.name), ...(valueOf("description") ?? "")].length;
}

export const listingBudget: Rule = {
  id: "listing-budget",
  severity: "error",
  summary: "The names and descriptions of a project's skills are over its limit together.",
  description:
    "A host shows the model one listing of every skill, and has only so much room for it: Codex gives it 2% of the context, or 8,000 characters when that is unknown. The rule runs only with `policy.max_listing_chars` in skillpin.yaml. It adds up the code points of each `name` and `description` in the project, whichever skills were asked for. A host's own listing also holds paths and other people's skills, so leave room.",
  remedy: "Shorten the longest descriptions, or merge skills.",
  failing: {
    "skillpin.yaml": "policy: { max_listing_chars: 40 }\n",
    "release/SKILL.md": exampleSkill("Tag the commit."),
    "preview/SKILL.md": exampleSkill("Tag a draft.", "preview"),
  },
  passing: { "preview/SKILL.md": "" },
  checkProject(linted, context) {
    const { policy } = linted.project.config;
    const limit = policy?.max_listing_chars;
    if (!policy || limit === undefined) return;
    const entries = linted.skills.map((ref) => {
      const skill = linted.open(ref);
      return { name: skill.name, length: listedLength(skill) };
    });
    const total = entries.reduce((sum, { length }) => sum + length, 0);
    if (total <= limit) return;
    const longest = entries
      .sort((a, b) => b.length - a.length)
      .slice(0, 3)
      .map(({ name, length }) => `\`${name}\` (${figure(length)})`);
    context.report({
      at: policy.origin.keys.max_listing_chars ?? policy.origin.at,
      message: `The names and descriptions of ${plural(entries.length, "skill")} are ${figure(total)} characters, over the limit of ${figure(limit)}.`,
      help: `Shorten them by ${figure(total - limit)}, starting with ${listOf(longest)}.`,
      waiver: "none",
    });
  },
};
