import { lossesIn } from "../src/change/all-losses.js";
import type { ChangeRule } from "../src/change/review.js";
import { exampleSkill } from "../src/engine/rule.js";

const PINS = "required_phrases:\n  - Never force-push a shared branch\n";

export const weakenedInvariant: ChangeRule = {
  id: "weakened-invariant",
  severity: "error",
  summary:
    "With `--base`, `--staged` or `--tracked`: the change removes, rewords, moves or loosens a pin, or loosens a budget or a policy.",
  description:
    "Any check can be passed by deleting its pin, and an agent that edits a skill may do just that. This rule reports a pin removed or loosened, a requirement's scope widened or a ban's narrowed, a budget raised, an exception or exclude added, a host dropped, a rule lowered, a plugin dropped or its file changed, a skill that no longer falls under an override, and a copy that `identical` no longer compares. A pin may move between a skill's file, `defaults` and an override, and into or out of an `all_of`. It also reports each requirement whose words, lead-in, column, section or file changed, and shows the old and the new: moving a rule can end it, and only a person can say that new words mean the same. Layout, punctuation, articles, \"that\", and a renamed skill folder or reference are no change. Nor is a new pin, a ban that covers more, or a pin that only got stricter in its other keys. The rule's level comes from the base's configuration, so a change cannot switch off its own review.",
  remedy: "Restore the pin, or approve the change with `skillpin accept --base REF --reason TEXT`.",
  base: { "release/invariants.yaml": PINS },
  failing: {
    "release/SKILL.md": exampleSkill("Never force-push a shared branch."),
    "release/invariants.yaml": "required_phrases:\n  - force-push\n",
  },
  passing: { "release/invariants.yaml": PINS },
  levelFromBase: true,
  waiver: "accept",
  checkChange(changed, { reportAll, rules }) {
    reportAll(lossesIn(changed, rules));
  },
};
