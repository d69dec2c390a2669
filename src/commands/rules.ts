import { rules } from "../../rules/index.js";
import { formatRulePage } from "../report/rule-page.js";
import { paint, wrap } from "../report/terminal.js";
import { SkillpinError } from "../text/errors.js";
import { didYouMean } from "../text/messages.js";
import type { Io } from "./io.js";

export function listRules(id: string | undefined, io: Io): number {
  if (id !== undefined) {
    const rule = rules.find((each) => each.id === id);
    if (!rule)
      throw new SkillpinError(
        `There is no rule \`${id}\`.${
          didYouMean(
            id,
            rules.map((each) => each.id),
          ) || " `skillpin rules` lists them."
        }`,
      );
    io.out(formatRulePage(rule));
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
