/** The report that every finding of `weakened-invariant` is made from. */
import type { Report } from "../engine/rule.js";
import type { Location, Source } from "../text/source.js";

const HELP =
  "Restore it. If this is meant, approve it with `skillpin accept --base REF --reason TEXT`, so that a reviewer can agree.";

/** @param about What was lost, and what took its place, so that approving it approves no greater loss. */
export const weakened = (at: Location, message: string, about: string): Report => ({
  at,
  message,
  about,
  help: HELP,
});
export const topOf = (source: Source): Location => source.at(source.line(1));
