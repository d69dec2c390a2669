/** Limits that were raised and rules that were lowered, wherever they are set. */
import {
  isLower,
  isPluginRule,
  type Level,
  type RuleId,
  type RuleOptions,
} from "../config/rule-ids.js";
import type { RuleInfo } from "../engine/rule.js";
import type { Budget } from "../pins/schema.js";
import { figure } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { lossAt, type Loss, type Place } from "./weakening.js";

export interface Limits {
  readonly budget?: Budget;
  level(rule: RuleId): Level | undefined;
  options(rule: RuleId): RuleOptions | undefined;
}

export function* raisedLimit(
  of: string,
  was: number | undefined,
  now: number | undefined,
  at: Location,
): Generator<Loss> {
  if (was === undefined || (now ?? Infinity) <= was) return;
  const message =
    now === undefined
      ? `\`${of}\`, which was ${figure(was)}, was removed.`
      : `\`${of}\` was raised from ${figure(was)} to ${figure(now)}.`;
  yield lossAt(at, message, { of, was, now, about: `${of}: ${was} → ${now ?? "none"}` });
}

export function* budgetLosses(was: Budget, now: Budget, at: Place): Generator<Loss> {
  for (const key of ["max_bytes", "max_tokens"] as const)
    yield* raisedLimit(`budget.${key}`, was[key], now[key], at(key));
  const changed = (key: "measure" | "line_endings", message: string): Loss => {
    const of = `budget.${key}`;
    return lossAt(at(key), message, { of, was: was[key], now: now[key], about: of });
  };
  const countsBytes = was.max_bytes !== undefined && now.max_bytes !== undefined;
  if (countsBytes && was.measure !== "body" && now.measure === "body")
    yield changed("measure", "The budget no longer counts the frontmatter.");
  if (was.line_endings !== "as_is" && now.line_endings === "as_is")
    yield changed("line_endings", "Line endings no longer count as two bytes.");
}

/** A rule whose default depends on the case is lowered by `warning`, and also by going back from `error` to its default. */
function isLowered(rule: RuleInfo, was: Level | undefined, now: Level | undefined): boolean {
  const [least, most] = rule.severityVaries
    ? (["warning", "error"] as const)
    : [rule.severity, rule.severity];
  return was !== now && isLower(now ?? least, was ?? most);
}

const withSortedKeys = (_: string, value: unknown): unknown =>
  value instanceof Object && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Only the plugin knows which way an option is stricter, so every change is for a reader to judge. */
function* changedOptions(id: RuleId, before: Limits, after: Limits, at: Place): Generator<Loss> {
  if (!isPluginRule(id)) return;
  const [was, now] = [before, after].map((side) =>
    JSON.stringify(side.options(id) ?? {}, withSortedKeys),
  );
  if (was === now) return;
  const of = `options.${id}`;
  const message = `The options of \`${id}\` were changed from \`${was}\` to \`${now}\`.`;
  yield lossAt(at(id), message, { of, was, now, about: `${of}: ${was} → ${now}` });
}

/** @param at Is asked for a key of `budget`, or for the id of a rule. */
export function* limitLosses(
  before: Limits,
  after: Limits,
  rules: readonly RuleInfo[],
  at: Place,
): Generator<Loss> {
  yield* budgetLosses(before.budget ?? {}, after.budget ?? {}, at);
  for (const rule of rules) {
    yield* changedOptions(rule.id, before, after, at);
    const [of, was, now] = [`rules.${rule.id}`, before.level(rule.id), after.level(rule.id)];
    if (!isLowered(rule, was, now)) continue;
    const message = `The rule \`${rule.id}\` was lowered from ${was ?? "its default"} to ${now ?? "its default"}.`;
    yield lossAt(at(rule.id), message, { of, was, now, about: `${of}: ${now ?? "default"}` });
  }
}

/** Those of `losses` that are among `felt` too. What only moved to another file leaves a skill as it was. */
export function alsoIn(losses: Iterable<Loss>, felt: Iterable<Loss>): Loss[] {
  const lost = new Set(Array.from(felt, ({ of }) => of));
  return [...losses].filter(({ of }) => lost.has(of));
}
