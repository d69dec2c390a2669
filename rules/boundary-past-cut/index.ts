import { exampleSkill, type Rule } from "../../src/engine/rule.js";
import { filled } from "../../src/pins/kinds/section.js";
import { isBoundaryHeading } from "./headings.js";
import { HOST_LIMITS } from "../../src/project/hosts.js";
import { figure, quote } from "../../src/text/messages.js";

const STEPS = "## Steps\n\nTag the commit.\n\n";
const DETAIL = "One more detail of the release.\n".repeat(250);
const BOUNDARIES = "## Boundaries\n\nNever force-push.";

export const boundaryPastCut: Rule = {
  id: "boundary-past-cut",
  severity: "warning",
  summary: "A section of limits ends past the point where a host can cut the file.",
  description:
    "A section whose whole heading is Boundaries, Guardrails, Safety, Hard rules, Stop conditions or the like ends past the point where a host can cut the file. Every cut keeps the start, so the model may get the steps without their limits. Codex's cut applies to a skill of an Agent Plugin, or to every skill when `hosts` names `codex`. A numbered subsection, such as `### 7. Safety`, is taken for one topic of many, and is not reported.",
  remedy: "Move the section above the steps that it limits.",
  failing: {
    "skillpin.yaml": "hosts: [codex]\n",
    "release/SKILL.md": exampleSkill(`${STEPS}${DETAIL}\n${BOUNDARIES}`),
    "release/invariants.yaml": "budget: { max_bytes: 9000 }\n",
  },
  passing: { "release/SKILL.md": exampleSkill(`${BOUNDARIES}\n\n${STEPS}${DETAIL}`) },
  checkSkill({ subject: skill }, context) {
    const document = skill.main;
    // No host cuts sooner than Codex, and to learn which hosts apply takes a look at the layout.
    if (!document || document.size(skill.lineEndings) <= HOST_LIMITS.codexBytes) return;
    const cut = skill.layoutCutOf(document);
    if (!cut) return;
    const boundaries = document.sections.filter(
      ({ end, title }) => end > cut.offset && isBoundaryHeading(title),
    );
    let reportedTo = 0;
    for (const section of boundaries) {
      const { end } = filled(document, section);
      if (end <= cut.offset || section.start < reportedTo) continue;
      // "### 7. Safety" is an entry in a list of topics.
      if (section.depth > 2 && /^\d+\. /.test(section.title)) continue;
      // A title names the skill's subject, not its limits.
      if (
        section.depth === 1 &&
        section === document.sections[0] &&
        section.end === document.text.length
      )
        continue;
      reportedTo = section.end;
      context.report({
        at: document.at(section.heading),
        message: `Section ${quote(section.title)} ends at byte ${figure(document.bytesTo(end, skill.lineEndings))}, past ${cut.label}, so the model may see ${section.start < cut.offset ? "only part" : "none"} of it.`,
        help: "Move it to the top, above the steps that it limits.",
      });
    }
  },
};
