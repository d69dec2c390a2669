/** Says what `accept --base` did. One change in many skills is said once. */
import { inert, paint, type Style } from "../../report/terminal.js";
import { groupBy } from "../../text/groups.js";
import { listOf } from "../../text/messages.js";
import { isMade, nameOf } from "../../upkeep/step.js";
import type { UpdatePlan } from "../../upkeep/update.js";
import type { Io } from "../io.js";
import { digestHandle } from "../update/handles.js";

export interface Deed {
  readonly where: string;
  readonly what: string;
  readonly isLeft?: boolean;
}

interface Approved {
  readonly files: readonly string[];
  readonly was: string;
  readonly now: string;
}

export function deedsOf({ original, followed, steps }: UpdatePlan): Deed[] {
  return steps.flatMap((step): Deed | Deed[] => {
    const pin = followed.pins[step.index];
    if (!pin) return [];
    const { message, offer } = step;
    const where = original.workspace.show(pin.origin.at.source.path);
    if (step.retires) return { where, what: `Retired ${nameOf(pin)}: ${message}` };
    if (isMade(step)) return { where, what: message.charAt(0).toUpperCase() + message.slice(1) };
    const remedy =
      offer === "retire"
        ? `. \`skillpin update --retire ${digestHandle(original, pin)}\` removes it`
        : "";
    return { where, what: `Left ${nameOf(pin)}: ${message}${remedy}`, isLeft: true };
  });
}

const placesOf = (places: readonly string[]): string => listOf([...new Set(places)], "and", 3);

export function printDeeds(deeds: readonly Deed[], approved: readonly Approved[], io: Io): void {
  const say = (text: string, style: Style): void =>
    io.out(`${paint(io.terminal, inert(text), style)}\n`);
  const groups = groupBy(deeds, ({ what }) => what).map((same) => ({
    ...same[0],
    where: placesOf(same.map(({ where }) => where)),
  }));
  for (const together of groupBy(groups, ({ where }) => where)) {
    say(together[0].where, "bold");
    for (const { what, isLeft } of together) say(`  ${what}`, isLeft ? "yellow" : "green");
  }
  for (const together of groupBy(approved, ({ files }) => placesOf(files))) {
    say(`Approved in ${placesOf(together[0].files)}`, "bold");
    for (const { was, now } of together) {
      for (const line of was.split("\n")) say(`  - ${line}`, "red");
      for (const line of (now || "(removed)").split("\n")) say(`  + ${line}`, "green");
    }
  }
}
