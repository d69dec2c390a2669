/** The rules that a project adds to the built-in ones. It is not linted without them. */
import type { Problem } from "../config/reader.js";
import { isPluginRule, RULE_IDS } from "../config/rule-ids.js";
import type { InvariantsFile } from "../pins/schema.js";
import { ConfigError, type Project } from "../project/project.js";
import type { Workspace } from "../project/workspace.js";
import { didYouMean } from "../text/messages.js";
import type { Location } from "../text/source.js";
import type { Rule } from "./rule.js";

export class PluginsNotAllowed extends ConfigError {}

/** A file outside the repository is never quoted, and its places hold no text. */
export const named = (value: string, at: Location): string =>
  at.source.slice(at).trim() ? `\`${value}\`` : "with this name";

interface Added {
  rules?: readonly Rule[];
}

const added = ({ config }: Project): Added => (config.plugins ? {} : { rules: [] });

/** Undefined until the plugins that it lists are loaded. */
export const pluginRulesOf = (project: Project): Added["rules"] => project.once(added).rules;

export function setPluginRules(project: Project, rules: readonly Rule[]): void {
  project.once(added).rules = rules;
}

/** The rules of those plugins that are loaded. Where projects share an id, the first stands for all. */
export function pluginRulesIn({ projects }: Workspace): Rule[] {
  const all = projects.flatMap((project) => pluginRulesOf(project) ?? []);
  return all.filter((rule) => rule === all.find(({ id }) => id === rule.id));
}

/** A file's shape takes any `plugin/rule`, since it is read before the plugins are. */
function unknownIds(project: Project, levels: InvariantsFile["rules"]): Problem[] {
  return [...(levels ?? [])].flatMap(([id, { at }]) => {
    const ids = pluginRulesOf(project)?.map((rule) => rule.id) ?? [];
    if (!isPluginRule(id) || ids.includes(id)) return [];
    const message = `There is no rule ${named(id, at)}.${didYouMean(id, [...ids, ...RULE_IDS])}`;
    const help = project.config.plugins
      ? "`skillpin rules --allow-plugins` lists them."
      : "List its plugin under `plugins` in skillpin.yaml.";
    return { at, message, help };
  });
}

function unknownInConfig(project: Project): Problem[] {
  const { config } = project;
  return [
    config,
    config.defaults,
    ...(config.overrides ?? []),
    ...(config.documents ?? []),
  ].flatMap((each) => unknownIds(project, each?.rules));
}

/** The part of `invalid-invariants` that has to wait for the plugins. */
const unknownInPinsFile: Rule = {
  id: "invalid-invariants",
  severity: "error",
  summary: "A pins file sets the level of a rule that no plugin has.",
  waiver: "none",
  checkSkill({ subject: { project, pinsFile } }, context) {
    for (const { help = "", ...problem } of unknownIds(project, pinsFile?.value?.rules))
      context.report({ ...problem, help });
  },
};

/** `rules`, and the project's own. Throws a ConfigError if those are not loaded, or it names one that they lack. */
export function rulesOf(project: Project, rules: readonly Rule[], { cwd }: Workspace): Rule[] {
  const [first] = project.config.plugins ?? [];
  const own = pluginRulesOf(project);
  if (first && !own) {
    const message =
      "This project lists plugins, which are code, and run only under --allow-plugins.";
    const help =
      "If you trust its code, add --allow-plugins. In an editor or the library, set `allowPlugins`.";
    throw new PluginsNotAllowed([{ at: first.at, message, help }], cwd);
  }
  const problems = project.once(unknownInConfig);
  if (problems.length > 0) throw new ConfigError(problems, cwd);
  return [...rules, ...(own ?? []), unknownInPinsFile];
}
