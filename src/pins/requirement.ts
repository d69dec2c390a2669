/** What all requirements share: one scope must hold, or each; and a match may have to come early. */
import { figure } from "../text/messages.js";
import type { Span } from "../text/span.js";
import type { Failure, Outcome, PinContext } from "./result.js";
import type { Pin } from "./schema.js";
import { describeScope, isEach, type Resolved, type Scope } from "./scope.js";

/** A scope that was searched, and what was found there. */
export interface Attempt {
  readonly scope: Scope;
  readonly matches: Span[];
}

export interface Requirement {
  /** Such as `phrase "Stop"`. */
  readonly name: string;
  /** The matches in one scope. */
  find(scope: Scope): Span[];
  /** Whether that many matches are right. By default, one or more. */
  accepts?(count: number): boolean;
  /** Why none of the scopes holds. */
  explain(tried: readonly [Attempt, ...Attempt[]], where: string): Failure;
  /** Has the last word on a scope that is gone. */
  explainGone?(failure: Failure): Failure;
  /** What to point at when a match comes too late. By default, the match. */
  pointAt?(match: Span, scope: Scope): Span;
}

export const hasDeadline = (pin: Pin): boolean =>
  ("within_bytes" in pin && pin.within_bytes !== undefined) ||
  ("before_cut" in pin && pin.before_cut === true);

function tooLate(
  pin: Pin,
  requirement: Requirement,
  { scope, matches }: Attempt,
  context: PinContext,
): Failure | undefined {
  if (!hasDeadline(pin) || matches.length === 0) return undefined;
  const { document } = scope;
  const match = matches.reduce((best, each) => (each.end < best.end ? each : best));
  const bytes = document.bytesTo(match.end, context.lineEndings);
  const past = (limit: number, label: string): Failure => ({
    rule: "front-of-file",
    at: document.at(requirement.pointAt?.(match, scope) ?? match),
    message: `Required ${requirement.name} ends at byte ${figure(bytes)}, past ${label}.`,
    help: `Move it up by at least ${figure(bytes - limit)} bytes, or move text above it into a reference file.`,
  });
  const limit = "within_bytes" in pin ? (pin.within_bytes ?? Infinity) : Infinity;
  if (bytes > limit) return past(limit, `its limit of ${figure(limit)}`);
  const cut = "before_cut" in pin && pin.before_cut ? context.cutOf(document) : undefined;
  if (!cut || match.end <= cut.offset) return undefined;
  return past(document.bytesTo(cut.offset, context.lineEndings), cut.label);
}

export function evaluateRequirement(
  pin: Pin,
  context: PinContext,
  { scopes, failures: gone, partial }: Resolved,
  requirement: Requirement,
): Outcome {
  const { accepts = (count: number): boolean => count > 0 } = requirement;
  // A count that allows none would hold in any file that lacks the words, so it must hold in them all.
  const all = isEach(pin) || accepts(0);
  const outcome: Outcome = {
    failures: gone.map((failure) => requirement.explainGone?.(failure) ?? failure),
    matches: [],
  };

  function needOneOf(group: readonly Scope[]): void {
    const tried: Attempt[] = [];
    let firstLate: Failure | undefined;
    for (const scope of group) {
      const attempt = { scope, matches: requirement.find(scope) };
      tried.push(attempt);
      if (!accepts(attempt.matches.length)) continue;
      const late = tooLate(pin, requirement, attempt, context);
      if (!late) {
        for (const match of attempt.matches) outcome.matches.push(scope.document.at(match));
        return;
      }
      firstLate ??= late;
    }
    const [first, ...others] = tried;
    // The file that could not be read may be the one that holds.
    if (!first || (partial && !all)) return;
    const where = describeScope(pin, all ? first.scope : undefined);
    outcome.failures.push(firstLate ?? requirement.explain([first, ...others], where));
  }

  if (all) for (const scope of scopes) needOneOf([scope]);
  else needOneOf(scopes);
  return isEach(pin) ? outcome : { ...outcome, failures: outcome.failures.slice(0, 1) };
}
