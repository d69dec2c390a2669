/** Says what `accept --base` did. One change in many skills is said once. */
import { stateOfPin } from "../../change/states.js";
import { isSentence, withoutMarkup } from "../../pins/sentence.js";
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
  /** The pin that followed or was retired, as an approval records it. */
  readonly state?: string;
  /** Its words, if it pinned a whole sentence. */
  readonly sentence?: string;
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
    const old = original.pins[step.index] ?? pin;
    const sentence = old.kind === "phrase" && isSentence(old) ? old.sentence : undefined;
    const done = { where, state: stateOfPin(old), sentence };
    if (step.retires) return { ...done, what: `Retired ${nameOf(pin)}: ${message}` };
    if (isMade(step))
      return { ...done, what: message.charAt(0).toUpperCase() + message.slice(1), wording };
    const remedy =
      offer === "retire"
        ? `. \`skillpin update --retire ${digestHandle(original, pin)}\` removes it`
        : "";
    return { where, what: `Left ${nameOf(pin)}: ${message}${remedy}`, isLeft: true };
  });
}

/** Whether a deed has shown an approved change already, as that of its pin or of its sentence. */
function shows({ state, sentence, wording }: Deed, { was, now }: Approved): boolean {
  if (was === state) return true;
  if (sentence === undefined || !was.startsWith(withoutMarkup(sentence))) return false;
  return wording ? now.includes(withoutMarkup(wording.now)) : now === "";
}

/** Stored approvals fix how a pin is written, so it is made plainer only here. */
const plainer = (state: string): string =>
  state
    .replace(/^prose \(/, "validation_prose scope (")
    .replace(/(?<=(?:^sentence|^phrase|, lead_in) )"("[^"]+")"/g, "$1");

const placesOf = (places: readonly string[]): string => listOf([...new Set(places)], "and", 3);

export function printDeeds(deeds: readonly Deed[], approved: readonly Approved[], io: Io): void {
  const say = (text: string, style: Style): void =>
    io.out(`${paint(io.terminal, inert(text), style)}\n`);
  function sayChange(was: string, now: string, indent: string): void {
    for (const line of was.split("\n")) say(`${indent}- ${line}`, "red");
    for (const line of (now || "(removed)").split("\n")) say(`${indent}+ ${line}`, "green");
  }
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
      if (wording && wording.was !== wording.now) sayChange(wording.was, wording.now, "    ");
    }
  }
  const unsaid = approved.filter((item) => !deeds.some((deed) => shows(deed, item)));
  for (const together of groupBy(unsaid, ({ files }) => placesOf(files))) {
    say(`Approved in ${placesOf(together[0].files)}`, "bold");
    for (const { was, now } of together) sayChange(plainer(was), plainer(now), "  ");
  }
}
