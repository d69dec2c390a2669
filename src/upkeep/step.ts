/** What `update` does to an entry, and how its edits are proved before they are written. */
import { visit, type Node } from "yaml";
import { describePin } from "../pins/describe.js";
import { memberOf } from "../pins/groups.js";
import type { PinResult } from "../pins/result.js";
import type { Pin } from "../pins/schema.js";
import type { Subject } from "../project/subject.js";
import type { Edit } from "../text/view.js";
import { holdsElsewhere, ownPinsOf, withPinEdits, type Pinned } from "./pinned.js";

/** New values of an entry's keys. Undefined removes one. */
export type Keys = Record<string, string | undefined>;

/** The new words and scope of one phrase of an `all_of`. */
export interface Move {
  readonly phrase: string;
  readonly keys: Keys;
}

export interface Step {
  /** The entry's place in the skill's `pins`, which outlasts an edit to the lines above it. */
  readonly index: number;
  /** What was done or, with no edits, why nothing was. */
  readonly message: string;
  readonly edits: readonly Edit[];
  /** In place of edits. It may change the order of the pins, so it is made last. */
  readonly move?: Move;
  /** The flag that would settle an entry that was left. */
  readonly offer?: "accept" | "retire";
  /** Set when the words still stand and the entry cannot follow them, so that it must not be retired. */
  readonly stays?: boolean;
  /** The old words and the new, with a `message` that has no diff. */
  readonly wording?: { readonly was: string; readonly now: string };
  /** Whether the entry is removed. */
  readonly retires?: boolean;
  /** New entries that go after it, once it has followed its words or is retired. */
  readonly added?: readonly object[];
}

export const nameOf = (pin: Pin): string =>
  pin.id === undefined || memberOf(pin)
    ? describePin(pin).replace(/^required /, "")
    : `\`${pin.id}\``;

export const leave = (index: number, message: string, offer?: Step["offer"]): Step => ({
  index,
  message,
  edits: [],
  offer,
});

export const keep = (index: number, message: string): Step => ({
  ...leave(index, message),
  stays: true,
});

export const isMade = ({ edits, move }: Step): boolean => edits.length > 0 || move !== undefined;

export const UNSAFE = "its YAML cannot be edited safely, so change it by hand";
export const ANCHORED = "its entry has a YAML anchor, so other entries may share it";

export function hasAnchor(node: Node): boolean {
  let anchored = false;
  visit(node, { Node: (_, each) => void (anchored ||= each.anchor !== undefined) });
  return anchored;
}

/** A pin's result, and its place in its subject's `pins`. */
export interface Entry extends PinResult {
  readonly index: number;
}

export function ownEntries(subject: Subject): Entry[] {
  const own = new Set(ownPinsOf(subject));
  return subject.results.flatMap((result, index) =>
    own.has(result.pin) ? { ...result, index } : [],
  );
}

/** The failing pins that may follow this subject, since they speak for no other. */
export const failingEntries = (subject: Subject): Entry[] =>
  ownEntries(subject).filter(
    ({ pin, failures }) => failures.length > 0 && !holdsElsewhere(subject, pin),
  );

/**
 * Makes the steps, each read back as `check` would read it: it must lose no entry and break no pin.
 * @param mends Whether a step must also make its own pin hold.
 */
export function takeSteps(
  skill: Pinned,
  steps: readonly Step[],
  { mends }: { mends: boolean },
): { skill: Pinned; steps: Step[] } {
  function tried(some: readonly Step[]): Pinned | undefined {
    // The phrases of an `all_of` each ask for the same rename in their entry.
    const edits = new Map(
      some.flatMap((step) => step.edits).map((edit) => [JSON.stringify(edit), edit]),
    );
    const after = withPinEdits(skill, [...edits.values()]);
    const mended = new Set(
      mends ? some.filter(({ edits }) => edits.length > 0).map(({ index }) => index) : [],
    );
    const mayFail = (index: number): boolean =>
      skill.results[index]?.failures.length !== 0 && !mended.has(index);
    const isSafe =
      after.pins.length === skill.pins.length &&
      after.results.every(({ failures }, index) => failures.length === 0 || mayFail(index));
    return isSafe ? after : undefined;
  }
  const refuse = (step: Step): Step => (isMade(step) ? keep(step.index, UNSAFE) : step);
  // Each trial reads the whole file, so the few bad steps are found by halving.
  function sift(some: readonly Step[]): Step[] {
    if (tried(some)) return [...some];
    if (some.length === 1) return some.map(refuse);
    const half = some.length >> 1;
    return [...sift(some.slice(0, half)), ...sift(some.slice(half))];
  }

  const whole = tried(steps);
  if (whole) return { skill: whole, steps: [...steps] };
  const safe = sift(steps);
  const after = tried(safe);
  return after ? { skill: after, steps: safe } : { skill, steps: steps.map(refuse) };
}
