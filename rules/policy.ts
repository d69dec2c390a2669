import { contentOf } from "../src/engine/fingerprint.js";
import { exampleSkill, type Report, type Rule } from "../src/engine/rule.js";
import { onePerEntry } from "../src/pins/groups.js";
import type { InvariantsFile } from "../src/pins/schema.js";
import { figure } from "../src/text/messages.js";

function* overCeiling(
  file: Pick<InvariantsFile, "budget"> | undefined,
  ceiling = Infinity,
): Generator<Report> {
  const budget = file?.budget;
  if (budget?.max_bytes === undefined || budget.max_bytes <= ceiling) return;
  yield {
    at: budget.origin.keys.max_bytes ?? budget.origin.at,
    about: "budget.max_bytes",
    message: `A budget of ${figure(budget.max_bytes)} bytes is over the project's ceiling of ${figure(ceiling)}.`,
    help: `Write ${ceiling} or less. A skill that cannot fit yet belongs under \`over_budget\` in skillpin.yaml.`,
  };
}

export const policy: Rule = {
  id: "policy",
  severity: "error",
  summary: "A skill asks for more, or gives less, than its project allows.",
  description:
    "A pins file can be well formed and still break the `policy` of skillpin.yaml: a `budget.max_bytes` over the ceiling, no pins file under `require_invariants`, or an entry with no `why` under `require_why`.",
  remedy: "Lower the budget, add the pins file, or give the reason.",
  failing: {
    "skillpin.yaml": "policy: { max_bytes: 8000 }\n",
    "release/SKILL.md": exampleSkill("Tag the commit."),
    "release/invariants.yaml": "budget: { max_bytes: 20000 }\n",
  },
  passing: { "release/invariants.yaml": "budget: { max_bytes: 8000 }\n" },
  waiver: "accept",
  checkSkill({ subject }, context) {
    const { project, pinsFile, main } = subject;
    const demands = project.config.policy;
    if (!demands) return;
    context.reportAll(overCeiling(pinsFile?.value, demands.max_bytes));
    if (demands.require_invariants && !pinsFile && main) {
      context.report({
        at: main.at(main.line(1)),
        about: "require_invariants",
        message: "This skill has no pins file, and the project requires one.",
        help: "Run `skillpin init`, or write an invariants.yaml with the rules that must stay.",
        related: [
          {
            at: demands.origin.keys.require_invariants ?? demands.origin.at,
            message: "required here",
          },
        ],
      });
    }
    for (const pin of demands.require_why ? onePerEntry(pinsFile?.pins ?? []) : []) {
      const { why, origin } = pin;
      if (why !== undefined) continue;
      context.report({
        at: origin.at,
        about: `require_why: ${pin.id ?? contentOf(pin)}`,
        message: `\`${origin.path}\` has no \`why\`, and the project requires one.`,
        help: "Add a `why` that says what goes wrong without this pin.",
      });
    }
  },
  checkProject({ project: { config }, isWhole }, context) {
    if (!isWhole) return;
    for (const layer of [config.defaults, ...(config.overrides ?? [])])
      context.reportAll(overCeiling(layer, config.policy?.max_bytes));
  },
};
