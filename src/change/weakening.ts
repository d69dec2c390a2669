/** One thing that a change took away, which `weakened-invariant` reports. */
import type { Report } from "../engine/rule.js";
import type { Pin } from "../pins/kinds/index.js";
import { groupBy } from "../text/groups.js";
import type { Location, Source } from "../text/source.js";

type Value = Pin | string | number | boolean | readonly string[];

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

export type Loss = Report & Difference;

/** Where to report the loss of a setting, by its key. */
export type Place = (key: string) => Location;

export const lossAt = (at: Location, message: string, difference: Difference): Loss => ({
  at,
  message,
  help: "Restore it.",
  ...difference,
});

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
