/** Turns a limit on a file's size into a budget, and never loosens one. */
import { bytesOf } from "../../budget/size.js";
import type { Document } from "../../document/document.js";
import { hasDeadline } from "../../pins/requirement.js";
import type { Budget } from "../../pins/schema.js";
import { tokensOf } from "../../project/hosts.js";
import { Skill } from "../../project/skill.js";
import { Refusal, type Home } from "./addition.js";
import { requireError } from "./levels.js";

const countsFile = ({ measure }: Budget): boolean => measure !== "body";
const countsCrlf = ({ line_endings }: Budget): boolean => line_endings !== "as_is";

function coversBytes(held: Budget, wanted: Budget): boolean {
  if (wanted.max_bytes === undefined) return true;
  return (
    (held.max_bytes ?? Infinity) <= wanted.max_bytes &&
    (countsFile(held) || !countsFile(wanted)) &&
    (countsCrlf(held) || !countsCrlf(wanted))
  );
}

/** Whether a file that is within `held` is within `wanted` too. */
export const covers = (held: Budget, wanted: Budget): boolean =>
  coversBytes(held, wanted) && (held.max_tokens ?? Infinity) <= (wanted.max_tokens ?? Infinity);

/** The budgets that each bind a home. */
export function budgetsOf(home: Home): Budget[] {
  if (home instanceof Skill) return [home.budget, { max_bytes: home.outerLimits.ceiling }];
  return home.ref.sets.flatMap(({ entry }) => entry.budget ?? []);
}

function fits(budget: Budget, main: Document): boolean {
  const span = countsFile(budget) ? main.whole : main.body;
  const bytes = bytesOf(main, span, countsCrlf(budget) ? "crlf" : "as_is");
  return (
    bytes <= (budget.max_bytes ?? Infinity) && tokensOf(main) <= (budget.max_tokens ?? Infinity)
  );
}

function least(...limits: (number | undefined)[]): number | undefined {
  const given = limits.filter((limit) => limit !== undefined);
  return given.length > 0 ? Math.min(...given) : undefined;
}

/** One budget that covers them all. */
function strictest(budgets: readonly Budget[]): Budget {
  const inBytes = budgets.filter(({ max_bytes }) => max_bytes !== undefined);
  const max_tokens = least(...budgets.map((budget) => budget.max_tokens));
  if (inBytes.length === 0) return { max_tokens };
  return {
    max_bytes: least(...inBytes.map((budget) => budget.max_bytes)),
    max_tokens,
    measure: inBytes.some(countsFile) ? "file" : "body",
    line_endings: inBytes.some(countsCrlf) ? "crlf" : "as_is",
  };
}

/**
 * The budget to declare, or undefined when the home's are enough. Throws a Refusal.
 * @param planned What other assertions have asked for.
 */
export function budgetToWrite(home: Home, wanted: Budget, planned?: Budget): Budget | undefined {
  const { main, workspace, mainPath, outerLimits } = home;
  const path = workspace.show(mainPath);
  if (!main || !fits(wanted, main)) throw new Refusal(`It fails today in ${path}.`);
  requireError(home, "byte-budget");
  if (outerLimits.allowance) throw new Refusal(`\`over_budget\` sets the limit for ${path}.`);
  if (budgetsOf(home).some((held) => covers(held, wanted))) return undefined;
  // A document may have several budgets, but a skill's new one replaces its old one.
  const replaced = home instanceof Skill ? home.budget : {};
  const budget = strictest([wanted, planned ?? {}, replaced]);
  // Deadlines are measured with the budget's line endings.
  const keepsCrlf = countsCrlf(home.budget) && home.pins.some(hasDeadline);
  const kept: Budget = keepsCrlf ? { ...budget, line_endings: "crlf" } : budget;
  if (fits(kept, main)) return kept;
  throw new Refusal(`It measures ${path} in another way than its budget does.`);
}

/** The keys that turn `from` into `to`. */
export function changedKeys(from: Budget, to: Budget): Budget {
  const was: Record<string, unknown> = { measure: "file", line_endings: "crlf", ...from };
  const changed = Object.entries(to).filter(([key, value]) => was[key] !== value);
  return Object.fromEntries(changed);
}
