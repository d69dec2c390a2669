/** Says what `accept --base` did. One change in many skills is said once. */
import { inert, paint, type Style } from "../../report/terminal.js";
import { groupBy } from "../../text/groups.js";
import { listOf } from "../../text/messages.js";
import { isMade, nameOf, type Step } from "../../upkeep/step.js";
import type { UpdatePlan } from "../../upkeep/update.js";
import type { Io } from "../io.js";
import { digestHandle } from "../update/handles.js";

export interface Deed {
  readonly where: string;
  readonly what: string;
  readonly isLeft?: boolean;
  readonly wording?: Step["wording"];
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
    const { message, offer, wording } = step;
    const where = original.workspace.show(pin.origin.at.source.path);
    if (step.retires) return { where, what: `Retired ${nameOf(pin)}: ${message}` };
    if (isMade(step))
      return { where, what: message.charAt(0).toUpperCase() + message.slice(1), wording };
    const remedy =
      offer === "retire"
        ? `. \`skillpin update --retire ${digestHandle(original, pin)}\` removes it`
        : "";
    return { where, what: `Left ${nameOf(pin)}: ${message}${remedy}`, isLeft: true };
  });
}

const quotes = (state: string, words: string): boolean => state.includes(words.replaceAll("`", ""));

const placesOf = (places: readonly string[]): string => listOf([...new Set(places)], "and", 3);

export function printDeeds(deeds: readonly Deed[], approved: readonly Approved[], io: Io): void {
  const say = (text: string, style: Style): void =>
    io.out(`${paint(io.terminal, inert(text), style)}\n`);
  function sayChange(was: string, now: string, indent: string): void {
    for (const line of was.split("\n")) say(`${indent}- ${line}`, "red");
    for (const line of (now || "(removed)").split("\n")) say(`${indent}+ ${line}`, "green");
  }
  // An approval quotes the words without their code marks.
  const isShownBelow = ({ was, now }: NonNullable<Deed["wording"]>): boolean =>
    approved.some((item) => quotes(item.was, was) && quotes(item.now, now));
  const groups = groupBy(deeds, ({ what, wording }) =>
    [what, wording?.was, wording?.now].join("\0"),
  ).map((same) => ({
    ...same[0],
    where: placesOf(same.map(({ where }) => where)),
  }));
  for (const together of groupBy(groups, ({ where }) => where)) {
    say(together[0].where, "bold");
    for (const { what, isLeft, wording } of together) {
      say(`  ${what}`, isLeft ? "yellow" : "green");
      if (wording && wording.was !== wording.now && !isShownBelow(wording))
        sayChange(wording.was, wording.now, "    ");
    }
  }
  for (const together of groupBy(approved, ({ files }) => placesOf(files))) {
    say(`Approved in ${placesOf(together[0].files)}`, "bold");
    for (const { was, now } of together) sayChange(was, now, "  ");
  }
}
