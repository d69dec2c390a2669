/** Limits that were raised and rules that were lowered, in a pins file or in a skillpin.yaml. */
import { isLower, type Level, type RuleId } from "../config/rule-ids.js";
import type { Report, RuleInfo } from "../engine/rule.js";
import type { Budget } from "../pins/schema.js";
import { figure } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { weakened } from "./weakening.js";

/** `key` is a key of `budget`, or the id of a rule. */
export type LimitLoss = Report & { readonly key: string };

export interface Limits {
  readonly budget: Budget;
  level(rule: RuleId): Level | undefined;
}

export function* raisedLimit(
  name: string,
  was: number | undefined,
  now: number | undefined,
  at: Location,
): Generator<Report> {
  if (was === undefined || (now ?? Infinity) <= was) return;
  yield weakened(
    at,
    now === undefined
      ? `\`${name}\`, which was ${figure(was)}, was removed.`
      : `\`${name}\` was raised from ${figure(was)} to ${figure(now)}.`,
    `${name}: ${was} → ${now ?? "none"}`,
  );
}

export function* budgetLosses(
  was: Budget,
  now: Budget,
  at: (key: string) => Location,
): Generator<LimitLoss> {
  for (const key of ["max_bytes", "max_tokens"] as const) {
    for (const report of raisedLimit(`budget.${key}`, was[key], now[key], at(key)))
      yield { ...report, key };
  }
  if (
    was.max_bytes !== undefined &&
    now.max_bytes !== undefined &&
    was.measure !== "body" &&
    now.measure === "body"
  ) {
    const message = "The budget no longer counts the frontmatter.";
    yield { ...weakened(at("measure"), message, "budget.measure"), key: "measure" };
  }
  if (was.line_endings !== "as_is" && now.line_endings === "as_is") {
    const message = "Line endings no longer count as two bytes.";
    yield { ...weakened(at("line_endings"), message, "budget.line_endings"), key: "line_endings" };
  }
}

/** A rule whose default depends on the case is lowered by `warning`, and also by going back from `error` to its default. */
export function* levelLoss(
  rule: RuleInfo,
  was: Level | undefined,
  now: Level | undefined,
  at: Location,
): Generator<Report> {
  if (
    was !== now &&
    isLower(
      now ?? (rule.severityVaries ? "warning" : rule.severity),
      was ?? (rule.severityVaries ? "error" : rule.severity),
    )
  ) {
    yield weakened(
      at,
      `The rule \`${rule.id}\` was lowered from ${was ?? "its default"} to ${now ?? "its default"}.`,
      `rules.${rule.id}: ${now ?? "default"}`,
    );
  }
}

export function limitLosses(
  was: Limits,
  now: Limits,
  rules: readonly RuleInfo[],
  at: (key: string) => Location,
): LimitLoss[] {
  const lowered = rules.flatMap((rule) =>
    [...levelLoss(rule, was.level(rule.id), now.level(rule.id), at(rule.id))].map((report) => ({
      ...report,
      key: rule.id,
    })),
  );
  return [...budgetLosses(was.budget, now.budget, at), ...lowered];
}
