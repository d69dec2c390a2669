/** Moves phrases of an `all_of` to another scope. The entry goes with them only if they all go to one place. */
import { Document, isMap, isNode, type Node } from "yaml";
import { columnOf, insertion, replaceScalar, setKeys, tightSpan } from "../config/edit.js";
import type { Origin } from "../config/shape.js";
import { describePin } from "../pins/describe.js";
import { entryOf } from "../pins/groups.js";
import type { Pin } from "../pins/schema.js";
import { groupBy } from "../text/groups.js";
import type { Edit } from "../text/view.js";
import { itemOf, slotOf, withoutEntries } from "./retire.js";
import { withPinEdits, type Pinned } from "./pinned.js";
import type { Move } from "./step.js";

/** A pin, and its index in the skill. */
interface Member {
  readonly pin: Pin;
  readonly index: number;
}

type Moving = Member & Move;

/** The phrases of one entry that go to one place. */
type Party = [Moving, ...Moving[]];

function partiesOf(members: readonly Member[], moves: ReadonlyMap<number, Move>): Party[] {
  const moving = members.flatMap((member) => {
    const move = moves.get(member.index);
    return move ? [{ ...member, ...move }] : [];
  });
  return groupBy(moving, ({ keys }) => JSON.stringify(Object.entries(keys)));
}

function inPlace({ at, node }: Origin, party: Party): Edit[] {
  const wordings = party.flatMap(({ pin, phrase }) => {
    const item = itemOf(pin);
    if (!item || (pin.kind === "phrase" && pin.phrase === phrase)) return [];
    return replaceScalar(at.source, item.node, phrase, item.list.flow === true);
  });
  return [...wordings, ...setKeys(at.source, node, "all_of", party[0].keys, false)];
}

/** The old entry's keys, with the party's phrases and scope. */
function newEntry(node: Node, party: Party, id: string | undefined): object {
  const phrases = party.map(({ phrase }) => phrase);
  const words = phrases.length > 1 ? { all_of: phrases } : { phrase: phrases[0] };
  const written: object = node.toJSON();
  const old = Object.fromEntries(
    Object.entries(written).filter(([key]) => key !== "id" && key !== "all_of"),
  );
  return { id, ...words, ...old, ...party[0].keys };
}

/** Adds an entry after `pin`'s, in the same style. */
function insertAfter(skill: Pinned, pin: Pin, entry: object): Edit[] {
  const {
    node,
    at: { source },
  } = entryOf(pin);
  const slot = slotOf(skill, pin);
  const item = slot?.list.items[slot.index];
  if (!slot || !isNode(item)) return [];
  const { end } = tightSpan(source, item);
  if (slot.list.flow) return [insertion(end, `, ${JSON.stringify(entry)}`)];
  const document = new Document([entry], { schema: "failsafe", customTags: ["bool"] });
  const written: unknown = document.get(0);
  if (isMap(written) && isMap(node)) written.flow = node.flow;
  const indent = " ".repeat(columnOf(source, tightSpan(source, slot.list).start));
  const lines = document.toString({ lineWidth: 0 }).trimEnd().split("\n");
  return [insertion(source.lineAt(end).end, lines.map((line) => `\n${indent}${line}`).join(""))];
}

function unusedId(id: string, taken: Set<string | undefined>): string {
  let number = 2;
  while (taken.has(`${id}-${number}`)) number++;
  taken.add(`${id}-${number}`);
  return `${id}-${number}`;
}

function entriesOf({ pins }: Pinned): Map<Origin, Member[]> {
  const members = pins.map((pin, index) => ({ pin, index }));
  const groups = groupBy(members, ({ pin }) => entryOf(pin));
  return new Map(groups.map((group) => [entryOf(group[0].pin), group]));
}

export interface Regrouped {
  readonly skill: Pinned;
  /** For each of its pins, the index that it had. */
  readonly indexes: readonly number[];
}

/**
 * Makes the moves, adds the new entries and takes out the retired pins. Undefined unless the file then reads back with
 * every other pin, each that was moved holds, and none that held is broken.
 */
export function regroup(
  skill: Pinned,
  moves: ReadonlyMap<number, Move>,
  retired: ReadonlySet<number>,
  added: ReadonlyMap<number, readonly object[]> = new Map(),
): Regrouped | undefined {
  const ids = new Set(skill.pins.map(({ id }) => id));
  const edits: Edit[] = [];
  // The pins as they will stand once the new entries are written, and before any is taken out.
  const slots: (Member & { isDropped: boolean; isNew?: boolean })[] = [];
  for (const [entry, members] of entriesOf(skill)) {
    const parties = partiesOf(members, moves);
    const staying = members.filter(({ index }) => !retired.has(index));
    const whole = parties.find((party) => party.length === staying.length);
    const leaving = whole ? [] : parties;
    if (whole) edits.push(...inPlace(entry, whole));
    for (const member of members) {
      const isDropped = retired.has(member.index) || (!whole && moves.has(member.index));
      slots.push({ ...member, isDropped });
    }
    for (const party of leaving) {
      const [{ pin }] = party;
      const id = pin.id && unusedId(pin.id, ids);
      edits.push(...insertAfter(skill, pin, newEntry(entry.node, party, id)));
      slots.push(...party.map((member) => ({ ...member, isDropped: false })));
    }
    for (const member of members)
      for (const each of added.get(member.index) ?? []) {
        edits.push(...insertAfter(skill, member.pin, each));
        slots.push({ ...member, isDropped: false, isNew: true });
      }
  }
  const dropped = slots.flatMap(({ isDropped }, index) => (isDropped ? [index] : []));
  const after = withoutEntries(withPinEdits(skill, edits), new Set(dropped));
  const kept = slots.filter(({ isDropped }) => !isDropped);
  const isSound = ({ pin, index, isNew }: Member & { isNew?: boolean }, now: number): boolean => {
    const move = moves.get(index);
    const result = after?.results[now];
    if (isNew) return result?.failures.length === 0;
    const wanted = move && pin.kind === "phrase" ? { ...pin, phrase: move.phrase } : pin;
    if (!result || describePin(result.pin) !== describePin(wanted)) return false;
    return result.failures.length === 0 || (!move && skill.results[index]?.failures.length !== 0);
  };
  if (after?.pins.length !== kept.length || !kept.every(isSound)) return undefined;
  return { skill: after, indexes: kept.map(({ index }) => index) };
}
