/** The report that every finding of `weakened-invariant` is made from. */
import type { Report } from "../engine/rule.js";
import type { Location, Source } from "../text/source.js";

/** @param about What was lost, and what took its place, so that approving it approves no greater loss. */
export const weakened = (at: Location, message: string, about: string): Report => ({
  at,
  message,
  about,
  help: "Restore it.",
});
export const topOf = (source: Source): Location => source.at(source.line(1));
