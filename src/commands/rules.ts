import { rules } from "../../rules/index.js";
import { RULE_IDS } from "../config/rule-ids.js";
import type { Rule } from "../engine/rule.js";
import { formatRulePage } from "../report/rule-page.js";
import { paint, wrap } from "../report/terminal.js";
import { SkillpinError } from "../text/errors.js";
import { didYouMean } from "../text/messages.js";
import type { Io } from "./io.js";

/** Throws a SkillpinError when there is none. */
export function ruleNamed(id: string): Rule {
  const rule = rules.find((each) => each.id === id);
  if (rule) return rule;
  const hint = didYouMean(id, RULE_IDS) || " `skillpin rules` lists them.";
  throw new SkillpinError(`There is no rule \`${id}\`.${hint}`);
}

export function listRules(id: string | undefined, io: Io): number {
  if (id !== undefined) {
    io.out(formatRulePage(ruleNamed(id)));
    return 0;
  }
  const width = Math.max(...rules.map((rule) => rule.id.length)) + 2;
  for (const rule of rules.toSorted((a, b) => a.id.localeCompare(b.id))) {
    const severity = `${rule.severity}${rule.severityVaries ? "*" : ""}`.padEnd(9);
    io.out(
      `${paint(io.terminal, rule.id.padEnd(width), "bold")}${severity}${wrap(rule.summary, io.terminal.columns, width + 9, width + 9)}\n`,
    );
  }
  io.out("\n* The severity depends on the case. `skillpin rules RULE` explains a rule.\n");
  return 0;
}
