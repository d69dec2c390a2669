/** All that `weakened-invariant` reports. */
import type { RuleInfo } from "../engine/rule.js";
import { documentLosses } from "./document-losses.js";
import { projectLosses } from "./project-losses.js";
import type { Changed } from "./review.js";
import { skillLosses } from "./skill-losses.js";
import type { Loss } from "./weakening.js";

export function lossesIn(changed: Changed, rules: readonly RuleInfo[]): Iterable<Loss> {
  switch (changed.kind) {
    case "skill":
      return skillLosses(changed, rules);
    case "project":
      return projectLosses(changed, rules);
    case "documents":
      return documentLosses(changed.changes, changed.project, rules);
    // One entry may name many documents, so they are judged together.
    case "document":
      return [];
  }
}
