import { rules } from "../../rules/index.js";
import { isPluginRule } from "../config/rule-ids.js";
import { pluginRulesIn } from "../engine/project-rules.js";
import type { Rule } from "../engine/rule.js";
import { Disk } from "../node/disk.js";
import { loadPlugins } from "../node/load-plugins.js";
import { openWorkspace } from "../node/runtime.js";
import { formatRulePage } from "../report/rule-page.js";
import { inert, paint } from "../report/terminal.js";
import { wrap } from "../report/width.js";
import { SkillpinError } from "../text/errors.js";
import { didYouMean } from "../text/messages.js";
import { pluginsFlag } from "../text/shell.js";
import type { Io } from "./io.js";
import type { PluginOptions } from "./plugins.js";

export interface RulesOptions extends PluginOptions {
  readonly config?: string;
}

/** Throws a SkillpinError when there is none. */
export function ruleAmong(all: readonly Rule[], id: string): Rule {
  const rule = all.find((each) => each.id === id);
  if (rule) return rule;
  const ids = all.map((each) => each.id);
  const hint =
    didYouMean(id, ids) || ` \`skillpin rules${pluginsFlag(isPluginRule(id))}\` lists them.`;
  throw new SkillpinError(`There is no rule \`${id}\`.${hint}`);
}

export const ruleNamed = (id: string): Rule => ruleAmong(rules, id);

async function pluginRulesHere({ cwd }: Io, config?: string): Promise<Rule[]> {
  const workspace = openWorkspace(new Disk(), cwd, config);
  await loadPlugins([workspace.projectOf(cwd)], workspace);
  return pluginRulesIn(workspace);
}

export async function listRules(
  id: string | undefined,
  { allowPlugins, config }: RulesOptions,
  io: Io,
): Promise<number> {
  const added = allowPlugins ? await pluginRulesHere(io, config) : [];
  const all = [rules, added].flatMap((some: readonly Rule[]) =>
    some.toSorted((a, b) => a.id.localeCompare(b.id)),
  );
  if (id !== undefined) {
    io.out(formatRulePage(ruleAmong(all, id)));
    return 0;
  }
  const width = Math.max(...all.map((rule) => rule.id.length)) + 2;
  for (const rule of all) {
    const severity = `${rule.severity}${rule.severityVaries ? "*" : ""}`.padEnd(9);
    io.out(
      `${paint(io.terminal, rule.id.padEnd(width), "bold")}${severity}${wrap(inert(rule.summary), io.terminal.columns, width + 9, width + 9)}\n`,
    );
  }
  io.out("\n* The severity depends on the case. `skillpin rules RULE` explains a rule.\n");
  if (!allowPlugins) io.out("`--allow-plugins` adds the rules of a project's plugins.\n");
  return 0;
}
