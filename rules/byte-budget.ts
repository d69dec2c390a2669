import {
  brokenLimit,
  describeBlocks,
  describeLoss,
  floorOf,
  lineFrom,
  offsetPast,
  type ByteLimit,
} from "../src/budget/size.js";
import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { figure } from "../src/text/messages.js";

const LIMIT_NAMES: Record<ByteLimit["kind"], (max: string) => string> = {
  budget: (max) => `its budget of ${max}`,
  policy: (max) => `the project's ceiling of ${max}`,
  ratchet: (max) => `the ${max} that \`over_budget\` allows it`,
  host: (max) => `the ${max} at which Codex cuts a skill of an Agent Plugin`,
};

export const byteBudget: Rule = {
  id: "byte-budget",
  severity: "error",
  severityNote: "error for a declared limit, else a warning over a host's cut",
  severityVaries: true,
  summary: "SKILL.md is over its byte budget, or past the point where Codex can cut it.",
  description:
    "Codex cuts the SKILL.md of a skill in an Agent Plugin at 8,000 bytes. It warns its user, but the model gets only the start. With no declared limit, the rule reports such a skill, or every skill when `hosts` names `codex`. An Agent Plugin has a `plugin.json` whose `$schema` is at agent-plugins.org, and loads the direct children of the `skills` folder beside it. The size is the whole file in UTF-8, with each line ending counted as two bytes, so every checkout gets the same figure. The finding points at the first byte past the limit, and names the sections and pins beyond it.",
  remedy: "Move detail into reference files, and tell the model when to read them.",
  failing: {
    "release/SKILL.md": exampleSkill(
      "Tag the commit.\n\n## Notes\n\nGroup the changes by kind, put fixes last, and thank each contributor by name.",
    ),
    "release/invariants.yaml": "budget: { max_bytes: 140 }\n",
  },
  passing: {
    "release/SKILL.md": exampleSkill(
      "Tag the commit. Read `references/notes.md` to write the notes.",
    ),
    "release/references/notes.md":
      "Group the changes by kind, put fixes last, and thank each contributor by name.\n",
  },
  checkSubject(subject, context) {
    const document = subject.main;
    const limit = document && brokenLimit(subject, document);
    if (!document || !limit) return;
    const offset = offsetPast(document, limit);
    const floor = floorOf(subject, document, limit);
    const excess = figure(limit.size - limit.max);
    const size = `${limit.from > 0 ? "The body of " : ""}${subject.mainName} is ${figure(limit.size)} bytes${limit.endings === "crlf" ? " with CRLF line endings" : ""}`;
    const isStuck = floor.bytes > limit.max;
    context.report({
      at: lineFrom(document, offset),
      severity: limit.kind === "host" ? "warning" : "error",
      waiver: limit.kind === "host" ? "comment" : "none",
      about: "",
      message:
        `${size}, ${excess} over ${LIMIT_NAMES[limit.kind](figure(limit.max))}.${describeLoss(subject, document, offset)}` +
        (isStuck
          ? ` Its floor is itself over, at ${figure(floor.bytes)} bytes: ${describeBlocks(floor)}.`
          : ""),
      help: isStuck
        ? "No rewording of the rest can make it fit. Shorten or move one of the floor's blocks."
        : `Move at least ${excess} bytes of detail into ${subject.mainName === "SKILL.md" ? "reference" : "other"} files, and keep the rules that matter at the top.`,
    });
  },
};
