/** One thing that a change took away, which `weakened-invariant` reports. */
import type { Report } from "../engine/rule.js";
import type { Pin } from "../pins/kinds/index.js";
import { groupBy } from "../text/groups.js";
import type { Location, Source } from "../text/source.js";
import { stateOf, type Value } from "./states.js";

interface Difference {
  /** The pin of the base, or the name of the setting, such as `budget.max_bytes`. */
  readonly of: Pin | string;
  /** Undefined when the base did not set it. */
  readonly was?: Value;
  /** Undefined when it was removed. */
  readonly now?: Value;
  /** What was lost, and what took its place, so that approving it approves no greater loss. */
  readonly about: string;
}

export type Loss = Report & Difference & Required<Pick<Report, "approval">>;

/** Where to report the loss of a setting, by its key. */
export type Place = (key: string) => Location;

export const lossAt = (at: Location, message: string, difference: Difference): Loss => ({
  at,
  message,
  help: "Restore it.",
  approval: {
    was: stateOf(difference.of, difference.was),
    now: stateOf(difference.of, difference.now),
  },
  ...difference,
});

/** For an entry of skillpin.yaml, so that to approve its loss for some subjects approves it for no others. */
export function approvalFor(
  { approval: { was, now } }: Loss,
  names: readonly string[],
): Loss["approval"] {
  const subjects = `, for ${names.toSorted().join(", ")}`;
  return { was: was && was + subjects, now: now && now + subjects };
}

export const topOf = (source: Source): Location => source.at(source.line(1));

/** One entry may apply to many subjects, so each loss is given once, with all that suffer it. */
export const together = (
  losses: readonly { loss: Loss; name: string }[],
  keyOf: (loss: Loss) => string,
): { loss: Loss; names: string[] }[] =>
  groupBy(losses, ({ loss }) => keyOf(loss)).map((group) => ({
    loss: group[0].loss,
    names: [...new Set(group.map(({ name }) => name))],
  }));
