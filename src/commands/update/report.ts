/** Says what `update` did to a skill, and what it left. */
import { memberOf } from "../../pins/groups.js";
import type { Pin } from "../../pins/schema.js";
import { inert, paint } from "../../report/terminal.js";
import type { Location } from "../../text/source.js";
import { isMade, nameOf, type Step } from "../../upkeep/step.js";
import type { UpdatePlan } from "../../upkeep/update.js";
import type { Io } from "../io.js";
import { showPlace } from "../place.js";
import type { HandleOf } from "./handles.js";

export const countChanges = ({ refreshes, steps, retired }: UpdatePlan): number =>
  refreshes.filter((each) => each.isMade).length + steps.filter(isMade).length + retired.size;

/** The entries as the file will hold them, by their old indexes, so that a printed line is good for the next command. */
function writtenPins({ updated, indexes }: UpdatePlan): Map<number, Pin | undefined> {
  return new Map(indexes.map((index, now) => [index, updated.pins[now]]));
}

function describeLeft({ message, offer }: Step, pin: Pin, handle: string): string {
  const left = `left ${nameOf(pin)}: ${message}`;
  if (!offer) return left;
  const flag = `\`--${offer} ${handle}\``;
  const removal = memberOf(pin) ? "removes the phrase" : "removes the entry";
  return `${left} (${flag} ${offer === "accept" ? "takes it" : removal})`;
}

export function printPlan(plan: UpdatePlan, handleOf: HandleOf, isDryRun: boolean, io: Io): void {
  const lines: string[] = [];
  const say = (at: Location, message: string, made: boolean): void => {
    const line = `${showPlace(plan.original.workspace, at)}: ${inert(message)}`;
    lines.push(paint(io.terminal, line, made ? "green" : "yellow"));
  };
  for (const { at, message, isMade: made, removed } of plan.refreshes) {
    say(at, message, made);
    for (const line of removed) lines.push(paint(io.terminal, inert(`  - ${line}`), "red"));
  }
  for (const [index, pin] of plan.original.pins.entries())
    if (plan.retired.has(index)) say(pin.origin.at, `retired ${nameOf(pin)}`, true);
  const pins = isDryRun ? new Map(plan.original.pins.entries()) : writtenPins(plan);
  for (const step of plan.steps) {
    const pin = pins.get(step.index);
    if (!pin) continue;
    if (isMade(step)) say(pin.origin.at, step.message, true);
    else say(pin.origin.at, describeLeft(step, pin, handleOf(plan.original, pin)), false);
  }
  if (lines.length > 0) io.out(`${lines.join("\n")}\n`);
}
