/** All that `weakened-invariant` reports. */
import type { RuleInfo } from "../engine/rule.js";
import { relativePath } from "../files/files.js";
import type { Project } from "../project/project.js";
import { documentLosses } from "./document-losses.js";
import { projectLosses } from "./project-losses.js";
import type { Changed } from "./review.js";
import { skillLosses } from "./skill-losses.js";
import type { Loss } from "./weakening.js";

/** An approval goes by the file of its finding, and must stay with the project whatever that extends. */
function* inOwnFile(
  losses: Iterable<Loss>,
  project: Project,
  olds: readonly Project[],
): Generator<Loss> {
  const { root, config } = project;
  for (const loss of losses) {
    const isElsewhere = project.extendsFile(loss.at.source.path);
    const at = (isElsewhere && config.origin?.keys.extends) || loss.at;
    const old = typeof loss.of === "string" ? undefined : loss.of.origin.at;
    const file = (isElsewhere ? loss.at : old)?.source.path;
    const isExtended = file && [project, ...olds].some((each) => each.extendsFile(file));
    yield !isExtended
      ? loss
      : { ...loss, at, message: `From ${relativePath(root, file)}: ${loss.message}` };
  }
}

export function lossesIn(changed: Changed, rules: readonly RuleInfo[]): Iterable<Loss> {
  switch (changed.kind) {
    case "skill":
      return skillLosses(changed, rules);
    case "project":
      return inOwnFile(projectLosses(changed, rules), changed.after, [changed.before]);
    case "documents":
      return inOwnFile(
        documentLosses(changed.changes, changed.project, rules),
        changed.project,
        changed.changes.flatMap(({ before }) => before?.project ?? []),
      );
    // One entry may name many documents, so they are judged together.
    case "document":
      return [];
  }
}
