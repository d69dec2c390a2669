/** What `accept --base` does with a broken pin that cannot follow its words: it is retired, or left. */
import { comparisonOf } from "../follow/comparison.js";
import { formerPin } from "../follow/former.js";
import { passagesAt } from "../follow/places.js";
import { Trail } from "../follow/trail.js";
import { memberOf } from "../pins/groups.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import type { PinResult } from "../pins/result.js";
import { isEach } from "../pins/scope.js";
import { hasConflict, type Subject } from "../project/subject.js";
import { hasOwnWhy } from "./drafts.js";
import { holdsIn } from "./pinned.js";
import { leave, type Entry, type Step } from "./step.js";

/** Whether the pin held in the base, or the one that it was written in place of did. */
export const heldBefore = (pin: Pin, subject: Subject, base: Subject): boolean =>
  holdsIn(base, pin) || formerPin(pin, subject, base) !== undefined;

/** Whether what the pin asks for has left its scope, or the scope is gone. Else the text breaks it. */
export function isLost(
  { pin, failures, matches, timedOut }: PinResult,
  subject: Subject,
  base: Subject,
): boolean {
  if (timedOut || pin.kind === "order" || pin.kind === "block") return false;
  if (failures.some(({ isHit, rule }) => isHit || rule === "front-of-file")) return false;
  if (isEach(pin) && matches.length > 0) return false;
  if (pin.kind === "phrase") return failures.every(({ searched }) => searched);
  if (pin.kind === "section" || kindOf(pin).isBan) return true;
  const trail = new Trail(pin, subject, base);
  return (
    trail.origins.flatMap((origin) => trail.successorsOf(origin).flatMap(passagesAt)).length === 0
  );
}

/** Two rules that were merged into one sentence need one entry. */
export function mergedSteps({ pins }: Subject, made: readonly Step[]): Step[] {
  const contents = pins.map((pin) => (memberOf(pin) ? pin : JSON.stringify(pin.origin.node)));
  const changed = new Set(made.map(({ index }) => index));
  const isRepeat = ({ index }: Step): boolean =>
    contents.some(
      (each, other) => each === contents[index] && (other < index || !changed.has(other)),
    );
  return made.filter(isRepeat).map(({ index, added }) => ({
    ...leave(index, "another entry pins it"),
    added,
    retires: true,
  }));
}

/** @param left Why it did not follow, if there is more to say than that it fails. */
export function lastStep(
  entry: Entry,
  left: Step | undefined,
  subject: Subject,
  base: Subject,
): Step | undefined {
  // The words may be in the file that cannot be read, or on one side of a conflict.
  const isUnsure = comparisonOf(base, subject).hasUnreadable || hasConflict(subject);
  if (entry.pin.kind === "prose" && entry.failures.some(({ isHit }) => isHit))
    return leave(entry.index, "its text now prescribes a tool", "retire");
  if (left?.stays || isUnsure || !isLost(entry, subject, base)) return left;
  const message =
    left?.message ??
    (entry.pin.kind === "section" ? "it is gone" : "its text or its scope is gone");
  return hasOwnWhy(entry.pin)
    ? leave(entry.index, `${message}, and it has a \`why\``, "retire")
    : { ...leave(entry.index, message), added: left?.added, retires: true };
}
