/** Takes entries out of a pins file. */
import { isMap, isSeq, type Scalar, type YAMLSeq } from "yaml";
import { pairOf } from "../config/edit.js";
import { removeItems } from "../config/remove-items.js";
import { describePin } from "../pins/describe.js";
import type { Pin } from "../pins/schema.js";
import type { Skill } from "../project/skill.js";
import { withPinEdits } from "./step.js";

interface Slot {
  readonly key: Scalar;
  readonly list: YAMLSeq;
  readonly index: number;
}

/** Where an entry is written. Its own node may be elsewhere, behind an alias. */
export function slotOf(skill: Skill, { origin }: Pin): Slot | undefined {
  const root = skill.pinsFile?.value?.origin.node;
  const [, name = "", index] = /^(\w+)\[(\d+)\]$/.exec(origin.path) ?? [];
  const pair = isMap(root) ? pairOf(root, name) : undefined;
  return pair && isSeq(pair.value)
    ? { key: pair.key, list: pair.value, index: Number(index) }
    : undefined;
}

/** Undefined unless the file then reads back with all its other entries, and no more. */
export function withoutEntries(skill: Skill, indexes: ReadonlySet<number>): Skill | undefined {
  const source = skill.pinsFile?.source;
  if (!source || indexes.size === 0) return skill;
  const slots = skill.pins.flatMap((pin, i) => (indexes.has(i) && slotOf(skill, pin)) || []);
  const lists = new Map(slots.map(({ list, key }) => [list, key]));
  const edits = [...lists].flatMap(([list, key]) => {
    const items = slots.filter((slot) => slot.list === list).map(({ index }) => index);
    return removeItems(source, key, list, new Set(items));
  });
  const after = withPinEdits(skill, edits);
  const summary = (pins: readonly Pin[]): string => pins.map(describePin).join("\n");
  const kept = skill.pins.filter((_, index) => !indexes.has(index));
  return after.pinsFile?.value && summary(after.pins) === summary(kept) ? after : undefined;
}
