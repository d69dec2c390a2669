/** What all requirements share: one scope must hold, or each; and a match may have to come early. */
import { figure } from "../text/messages.js";
import type { Span } from "../text/span.js";
import type { Failure, Outcome, PinContext } from "./result.js";
import type { Pin } from "./schema.js";
import { describeScope, resolveScopes, type Scope } from "./scope.js";

export interface Requirement {
  /** Such as `phrase "Stop"`. */
  readonly name: string;
  /** The matches in one scope. */
  find(scope: Scope): Span[];
  /** Whether that many matches are right. By default, one or more. */
  accepts?(count: number): boolean;
  /** Why none of the scopes holds. */
  explain(tried: readonly { scope: Scope; matches: Span[] }[], where: string): Failure;
  /** Has the last word on a scope that is gone. */
  explainGone?(failure: Failure): Failure;
}

export const hasDeadline = (pin: Pin): boolean =>
  ("within_bytes" in pin && pin.within_bytes !== undefined) ||
  ("before_cut" in pin && pin.before_cut === true);

function tooLate(
  pin: Pin,
  name: string,
  { document }: Scope,
  matches: readonly Span[],
  context: PinContext,
): Failure | undefined {
  if (!hasDeadline(pin) || matches.length === 0) return undefined;
  const match = matches.reduce((best, each) => (each.end < best.end ? each : best));
  const bytes = document.bytesTo(match.end, context.lineEndings);
  const limit = "within_bytes" in pin ? (pin.within_bytes ?? Infinity) : Infinity;
  const cut = "before_cut" in pin && pin.before_cut ? context.cutOf(document) : undefined;
  const isCut = cut !== undefined && match.end > cut.offset;
  if (bytes <= limit && !isCut) return undefined;
  const excess =
    bytes - (bytes > limit ? limit : document.bytesTo(cut!.offset, context.lineEndings));
  return {
    rule: "front-of-file",
    at: document.at(pin.kind === "section" ? document.lineAt(match.start) : match),
    message: `Required ${name} ends at byte ${figure(bytes)}, past ${bytes > limit ? `its limit of ${figure(limit)}` : cut!.label}.`,
    help: `Move it up by at least ${figure(excess)} bytes, or move text above it into a reference file.`,
  };
}

export function evaluateRequirement(
  pin: Pin,
  context: PinContext,
  requirement: Requirement,
): Outcome {
  const { scopes, failures: gone, partial } = resolveScopes(pin, context, "body");
  const { accepts = (count: number): boolean => count > 0 } = requirement;
  // A count that allows none would hold in any file that lacks the words, so it must hold in them all.
  const each = "each" in pin && pin.each === true;
  const all = each || accepts(0);
  const outcome: Outcome = {
    failures: gone.map((failure) => requirement.explainGone?.(failure) ?? failure),
    matches: [],
  };
  for (const group of all ? scopes.map((scope) => [scope]) : scopes.length > 0 ? [scopes] : []) {
    const tried: { scope: Scope; matches: Span[] }[] = [];
    let late: Failure | undefined;
    const holding = group.find((scope) => {
      const matches = requirement.find(scope);
      tried.push({ scope, matches });
      if (!accepts(matches.length)) return false;
      const lateHere = tooLate(pin, requirement.name, scope, matches, context);
      late ??= lateHere;
      return !lateHere;
    });
    if (holding)
      for (const match of tried.at(-1)!.matches) outcome.matches.push(holding.document.at(match));
    else if (all || !partial)
      outcome.failures.push(
        late ?? requirement.explain(tried, describeScope(pin, all ? group[0] : undefined)),
      );
  }
  return each ? outcome : { ...outcome, failures: outcome.failures.slice(0, 1) };
}
