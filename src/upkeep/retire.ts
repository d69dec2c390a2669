/** Takes entries out of a pins file. */
import { isMap, isNode, isSeq, type Node, type Scalar, type YAMLSeq } from "yaml";
import { pairOf } from "../config/edit.js";
import { removeItems } from "../config/remove-items.js";
import { describePin } from "../pins/describe.js";
import { entryOf, memberOf } from "../pins/groups.js";
import type { Pin } from "../pins/schema.js";
import type { Subject } from "../project/subject.js";
import { declarerOf, readsWell, sourceOf, withPinEdits, type Pinned } from "./pinned.js";

interface Slot {
  readonly key: Scalar;
  readonly list: YAMLSeq;
  readonly index: number;
}

/** Where an entry is written. Its own node may be elsewhere, behind an alias. */
export function slotOf(subject: Subject, pin: Pin): Slot | undefined {
  const root = declarerOf(subject, pin);
  const [, name = "", index] = /(\w+)\[(\d+)\]$/.exec(pin.origin.path) ?? [];
  const pair = isMap(root) ? pairOf(root, name) : undefined;
  return pair && isSeq(pair.value)
    ? { key: pair.key, list: pair.value, index: Number(index) }
    : undefined;
}

/** Where a phrase of an `all_of` is written. */
export function itemOf(pin: Pin): (Slot & { readonly node: Node }) | undefined {
  const { node: entry } = pin.origin;
  const index = memberOf(pin)?.index;
  const pair = isMap(entry) ? pairOf(entry, "all_of") : undefined;
  if (index === undefined || !pair || !isSeq(pair.value)) return undefined;
  const node = pair.value.items[index];
  return isNode(node) ? { key: pair.key, list: pair.value, index, node } : undefined;
}

/** An entry goes only with the last of its pins. Undefined unless the file then reads back with all its other entries, and no more. */
export function withoutEntries(skill: Pinned, indexes: ReadonlySet<number>): Pinned | undefined {
  const source = sourceOf(skill);
  if (!source || indexes.size === 0) return skill;
  const kept = skill.pins.filter((_, index) => !indexes.has(index));
  const keptEntries = new Set(kept.map(entryOf));
  const slots = skill.pins
    .filter((_, index) => indexes.has(index))
    .flatMap((pin) => (keptEntries.has(entryOf(pin)) ? itemOf(pin) : slotOf(skill, pin)) ?? []);
  const lists = new Map(slots.map(({ list, key }) => [list, key]));
  const edits = [...lists].flatMap(([list, key]) => {
    const items = slots.filter((slot) => slot.list === list).map(({ index }) => index);
    return removeItems(source, key, list, new Set(items));
  });
  const after = withPinEdits(skill, edits);
  const summary = (pins: readonly Pin[]): string => pins.map(describePin).join("\n");
  return readsWell(after) && summary(after.pins) === summary(kept) ? after : undefined;
}
