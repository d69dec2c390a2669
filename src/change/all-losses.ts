/** All that `weakened-invariant` reports. */
import { isPluginRule } from "../config/rule-ids.js";
import type { RuleInfo } from "../engine/rule.js";
import { relativePath } from "../files/files.js";
import type { Project } from "../project/project.js";
import type { Subject } from "../project/subject.js";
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

const hasPlugins = (side: Project | Subject | undefined): boolean =>
  side !== undefined && ("project" in side ? side.project : side).config.plugins !== undefined;

/** The Stop hook loads no plugins, so there a rule is known only by its levels, and is taken to start as a warning. */
function withUnloaded(
  rules: readonly RuleInfo[],
  sides: readonly (Project | Subject | undefined)[],
): readonly RuleInfo[] {
  // A plugin that was dropped is one loss, and not one for each rule.
  if (!hasPlugins(sides.at(-1))) return rules;
  const holders = sides.flatMap((side) => {
    if (!side) return [];
    const { config } = "project" in side ? side.project : side;
    const own = "project" in side ? side.pinsFile?.value : undefined;
    return [config, config.defaults, own, ...(config.overrides ?? []), ...(config.documents ?? [])];
  });
  const ids = new Set(holders.flatMap((holder) => [...(holder?.rules?.keys() ?? [])]));
  const unloaded = [...ids].filter((id) => !rules.some((rule) => rule.id === id));
  return [...rules, ...unloaded.map((id): RuleInfo => ({ id, summary: "", severity: "warning" }))];
}

export function lossesIn(changed: Changed, loaded: readonly RuleInfo[]): Iterable<Loss> {
  const sides = changed.kind === "documents" ? [changed.project] : [changed.before, changed.after];
  const olds =
    changed.kind === "documents" ? changed.changes.map(({ before }) => before) : [changed.before];
  // However a first plugin is set up, the base loses nothing.
  const rules = olds.some(hasPlugins)
    ? withUnloaded(loaded, sides)
    : loaded.filter(({ id }) => !isPluginRule(id));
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
