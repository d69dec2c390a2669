/** Gives each failing entry, of any kind, the new names of its files and sections. */
import { isMap, isScalar, isSeq, type Scalar } from "yaml";
import { remembered } from "../change/likeness.js";
import { pairOf, replaceScalar } from "../config/edit.js";
import { entryOf } from "../pins/groups.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { fileNames, sectionName, type Name } from "../pins/names.js";
import { filesOf } from "../pins/scope.js";
import { findSections } from "../pins/section-name.js";
import type { Skill } from "../project/skill.js";
import { listOf, quote } from "../text/messages.js";
import { Places, placesInScope } from "./places.js";
import { RenamedFiles } from "./renamed-files.js";
import { RenamedSections, type NewName } from "./renamed-sections.js";
import { fileStanding, whyUnreachable } from "./standing.js";
import {
  ANCHORED,
  failingEntries,
  hasAnchor,
  isMade,
  leave,
  nameOf,
  takeSteps,
  UNSAFE,
  type Step,
} from "./step.js";

const namesIn = (pin: Pin): Name[] => [
  ...fileNames(pin),
  ...sectionName(pin),
  ...(kindOf(pin).names?.(pin) ?? []),
];

function scalarOf({ origin: { node }, key, index = 0 }: Name): Scalar | undefined {
  const value = isMap(node) ? pairOf(node, key)?.value : node;
  const item = isSeq(value) ? value.items[index] : value;
  return isScalar(item) ? item : undefined;
}

/** A file or section that was deleted can seem renamed, when it was its twin that got a new name. */
function withoutTwins(skill: Skill, before: Skill, steps: Step[]): Step[] {
  const places = new Places(skill, before);
  const renamed = takeSteps(skill, steps, { mends: false }).skill;
  const reasons = new Map(
    steps.filter(isMade).flatMap(({ index }) => {
      const [was, now] = [skill.pins[index], renamed.pins[index]];
      if (!now || (was?.kind !== "phrase" && was?.kind !== "condition")) return [];
      const twins = placesInScope(now, renamed).map((place) => places.whyTwin(was, place));
      // The phrases of an `all_of` share their names, so one bars the rename for all.
      return twins[0] && twins.every(Boolean) ? [[entryOf(was), twins[0]] as const] : [];
    }),
  );
  return steps.map((step) => {
    const pin = skill.pins[step.index];
    const reason = pin && reasons.get(entryOf(pin));
    return reason ? leave(step.index, reason) : step;
  });
}

export function renameSteps(skill: Skill, before: Skill): Step[] {
  const files = new RenamedFiles(before, skill);
  const sectionsOf = remembered((file: string) => {
    const successor = files.successorOf(file);
    const [was, now] = [before.document(file), successor && skill.document(successor)];
    return was && now ? { now, renamed: new RenamedSections(was, now) } : undefined;
  });

  function newFileName(written: string): NewName | undefined {
    const isExcluded = written.startsWith("!");
    const found = files.newPathOf(written.slice(Number(isExcluded)));
    if (!found) return undefined;
    if (isExcluded) return { name: `!${found.path}` };
    const standing = fileStanding(found.path);
    const obstacle =
      standing && standing !== fileStanding(written)
        ? `${written} has become ${found.path}, which is ${standing}`
        : found.files.map((file) => whyUnreachable(skill, file)).find(Boolean);
    return { name: found.path, obstacle };
  }

  /** One entry has one name for all its files, so they must agree. */
  function newSectionName(name: string, pin: Pin): NewName | undefined {
    const pairs = filesOf(pin, before).files.flatMap((file) => sectionsOf(file) ?? []);
    if (pairs.some(({ now }) => findSections(now, name).length > 0)) return undefined;
    const names = pairs
      .filter(({ renamed }) => findSections(renamed.before, name).length > 0)
      .map(({ renamed }) => renamed.newNameOf(name));
    if (names.some((each) => each?.name !== names[0]?.name)) return undefined;
    return names.find((each) => each?.obstacle) ?? names[0];
  }

  const steps = failingEntries(skill).flatMap(({ index, pin }): Step[] => {
    const renames = namesIn(pin).flatMap((old) => {
      const now = old.of === "file" ? newFileName(old.value) : newSectionName(old.value, pin);
      return now ? [{ old, ...now }] : [];
    });
    if (renames.length === 0) return [];
    const obstacle = renames.find((each) => each.obstacle)?.obstacle;
    if (obstacle) return [leave(index, obstacle)];
    if (hasAnchor(pin.origin.node)) return [leave(index, ANCHORED)];
    const edits = renames.flatMap(({ old, name }) => {
      const node = scalarOf(old);
      return node ? [replaceScalar(pin.origin.at.source, node, name, true)] : [];
    });
    if (edits.length < renames.length) return [leave(index, UNSAFE)];
    const changes = renames.map(({ old, name }) =>
      old.of === "file"
        ? `${old.value} to ${name}`
        : `section ${quote(old.value)} to ${quote(name)}`,
    );
    return [{ index, edits, message: `renamed ${listOf(changes)} in ${nameOf(pin)}` }];
  });
  return withoutTwins(skill, before, steps);
}
