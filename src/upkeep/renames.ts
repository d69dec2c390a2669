/** Gives each failing entry, of any kind, the new names of its files and sections. */
import { isMap, isScalar, isSeq, type Scalar } from "yaml";
import { remembered } from "../change/likeness.js";
import { pairOf, replaceScalar } from "../config/edit.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { fileNames, sectionName, type Name } from "../pins/names.js";
import { filesOf } from "../pins/scope.js";
import { findSections } from "../pins/section-name.js";
import type { Skill } from "../project/skill.js";
import { listOf, quote } from "../text/messages.js";
import { RenamedFiles } from "./renamed-files.js";
import { RenamedSections, type NewName } from "./renamed-sections.js";
import { fileStanding, whyUnreachable } from "./standing.js";
import { ANCHORED, failingEntries, hasAnchor, leave, nameOf, UNSAFE, type Step } from "./step.js";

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

  return failingEntries(skill).flatMap(({ index, pin }): Step[] => {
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
}
