/** What a skill gets from skillpin.yaml: `defaults`, and then each override that names it. */
import { basename } from "#path";
import type { Level, RuleId, RuleOptions } from "../config/rule-ids.js";
import { relativePath } from "../files/files.js";
import type { Budget, Pin } from "../pins/schema.js";
import type { OverrideEntry } from "./config.js";
import { isNegated, matcherOf, namedBy, type Glob } from "./path-globs.js";
import type { Project } from "./project.js";

export interface Override {
  readonly entry: OverrideEntry;
  readonly pins: readonly Pin[];
}

export interface Inherited {
  readonly overrides: readonly Override[];
  readonly pins: readonly Pin[];
  readonly budget: Budget;
  level(rule: RuleId): Level | undefined;
  options(rule: RuleId): RuleOptions | undefined;
}

/** Whether the glob, its `!` aside, fits the skill in a folder, by the path that reached it or its real one. */
export function namesSkill(glob: Glob, { files, root }: Project, folder: string): boolean {
  if (!glob.value.includes("/")) return matcherOf(glob)(basename(folder));
  const covers = namedBy([glob]);
  return (
    covers(relativePath(root, folder)) ||
    covers(relativePath(files.realPath(root), files.realPath(folder)))
  );
}

export function appliesTo({ entry }: Override, project: Project, folder: string): boolean {
  const fitting = entry.skills.filter((glob) => namesSkill(glob, project, folder));
  return fitting.length > 0 && !fitting.some(isNegated);
}

export const lastOptions = (
  entries: readonly Pick<OverrideEntry, "rules">[],
  rule: RuleId,
): RuleOptions | undefined =>
  entries.map(({ rules }) => rules?.get(rule)?.options).findLast(Boolean);

export function inheritedBy(project: Project, folder: string): Inherited {
  const overrides = project.overrides.filter((each) => appliesTo(each, project, folder));
  const entries = overrides.map(({ entry }) => entry);
  return {
    overrides,
    pins: [...project.defaultPins, ...overrides.flatMap(({ pins }) => pins)],
    budget: entries.reduce<Budget>(
      (budget, entry) => ({ ...budget, ...entry.budget }),
      project.config.defaults?.budget ?? {},
    ),
    level: (rule) =>
      entries.findLast(({ rules }) => rules?.has(rule))?.rules?.get(rule)?.value ??
      project.level(rule),
    options: (rule) => lastOptions(entries, rule) ?? project.options(rule),
  };
}
