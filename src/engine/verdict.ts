/** The one place that decides whether a report counts: its level, and what may waive it. */
import type { Level, Severity } from "../config/rule-ids.js";
import type { Subject } from "../project/subject.js";
import { groupBy } from "../text/groups.js";
import type { Report, Rule, Waiver } from "./rule.js";
import { suppress } from "./suppression.js";

/** Whether anything that a rule reports could count. A pin's own `severity` beats its rule's level. */
export function isOn(rule: Rule, level: Level | undefined, subject?: Subject): boolean {
  if (level !== "off" || rule.runsWhenOff) return true;
  return Boolean(rule.reportsPins && subject?.pins.some((pin) => pin.severity));
}

/** Undefined when it does not count. */
export function severityOf(
  rule: Rule,
  report: Report,
  level: Level | undefined,
): Severity | undefined {
  if (report.alwaysFails) return "error";
  const severity = report.pin?.severity ?? level ?? report.severity ?? rule.severity;
  return severity === "off" ? undefined : severity;
}

export function waiverOf(rule: Rule, report: Report): Waiver {
  if (report.mayBeDebt) return "accept";
  if (report.pin || report.alwaysFails) return "none";
  return report.waiver ?? rule.waiver ?? "comment";
}

/** The reports of one check that no comment silences. */
export function unsilenced(rule: Rule, reports: readonly Report[]): Report[] {
  // Every report meets the comments, or one that silences a later report would count as unused.
  const open = reports.filter(
    (report) => waiverOf(rule, report) !== "comment" || !suppress(rule.id, report.at),
  );
  return rule.oncePerFile
    ? [...groupBy(open, ({ about }) => about ?? "")].map(([first]) => first)
    : open;
}
