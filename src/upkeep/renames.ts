/** Gives each failing entry, of any kind, the new names of its files and sections. */
import { isMap, isScalar, isSeq, type Scalar } from "yaml";
import { wordDiff } from "../compare/word-diff.js";
import { pairOf, replaceScalar } from "../config/edit.js";
import type { Section } from "../document/sections.js";
import { newPathOf, newSectionName, versionsOf, type FileVersions } from "../follow/names.js";
import { passagesAt, placesMeeting } from "../follow/places.js";
import { Trail } from "../follow/trail.js";
import { isGuard } from "../passages/guard.js";
import { entryOf } from "../pins/groups.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { fileNames, sectionName, type Name } from "../pins/names.js";
import { filesOf } from "../pins/scope.js";
import { findSections, lastStep } from "../pins/section-name.js";
import type { Subject } from "../project/subject.js";
import { compareWording } from "../prose/compare.js";
import { listOf, quote } from "../text/messages.js";
import type { Wanted } from "./follow.js";
import type { Pinned } from "./pinned.js";
import { describeTwin, fileStanding, textStanding, whyUnreachable } from "./standing.js";
import {
  ANCHORED,
  hasAnchor,
  isMade,
  keep,
  leave,
  nameOf,
  takeSteps,
  UNSAFE,
  type Step,
} from "./step.js";

interface NewName {
  readonly name: string;
  /** Why no entry may follow it. */
  readonly obstacle?: string;
}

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

function newFile(written: string, subject: Subject, base: Subject): NewName | undefined {
  const isExcluded = written.startsWith("!");
  const found = newPathOf(written.slice(Number(isExcluded)), base, subject);
  if (!found) return undefined;
  if (isExcluded) return { name: `!${found.path}` };
  const standing = fileStanding(found.path);
  const obstacle =
    standing && standing !== fileStanding(written)
      ? `${written} has become ${found.path}, which is ${standing}`
      : found.files.map((file) => whyUnreachable(subject, file)).find(Boolean);
  return { name: found.path, obstacle };
}

function sectionObstacle(old: Section, file: FileVersions, isMeant: boolean): string | undefined {
  const section = file.successorOf(old);
  if (!section) return undefined;
  const renamed = `section ${quote(old.title)} has become ${quote(section.title)}`;
  const standing = textStanding(file.now, section.start);
  if (standing && standing !== textStanding(file.before, old.start))
    return `${renamed}, which is ${standing}`;
  const { signals } = compareWording({ text: old.title }, [{ text: section.title }]);
  return !isMeant && signals.includes("negation")
    ? `${renamed}, which may say the opposite`
    : undefined;
}

/** One entry has one name for all its files, so they must agree. */
function newSection(
  name: string,
  { pin, isMeant }: Wanted,
  subject: Subject,
  base: Subject,
): NewName | undefined {
  const all = filesOf(pin, base).files.flatMap((file) => versionsOf(file, base, subject) ?? []);
  if (all.some(({ now }) => findSections(now, name).length > 0)) return undefined;
  const files = all.filter(({ before }) => findSections(before, name).length > 0);
  const [newName, ...others] = new Set(files.map((file) => newSectionName(name, file)));
  if (newName === undefined || others.length > 0) return undefined;
  const obstacles = files.flatMap((file) =>
    findSections(file.before, name).map((old) => sectionObstacle(old, file, isMeant)),
  );
  return { name: newName, obstacle: obstacles.find(Boolean) };
}

/** Such a heading is a rule, so its new name is a rewording. */
const holdsGuardHeading = (pin: Pin, base: Subject): boolean =>
  pin.kind === "section" &&
  placesMeeting(pin, base).some((place) => passagesAt(place).slice(0, 1).some(isGuard));

/** Its edits are to the file that declares the pin. Undefined when nothing that it names was renamed. */
export function renameStep(entry: Wanted, subject: Subject, base: Subject): Step | undefined {
  const { index, pin, isAccepted } = entry;
  const renames = namesIn(pin).flatMap((old) => {
    // A document's pins are given its name, which is not written in them.
    if (old.of === "file" && old.value === base.mainName) return [];
    const now =
      old.of === "file"
        ? newFile(old.value, subject, base)
        : newSection(old.value, entry, subject, base);
    return now ? [{ old, ...now }] : [];
  });
  if (renames.length === 0) return undefined;
  const obstacle = renames.find((each) => each.obstacle)?.obstacle;
  if (obstacle) return leave(index, obstacle);
  const [heading] = renames.filter(
    ({ old, name }) => old.of === "section" && lastStep(old.value) !== lastStep(name),
  );
  if (heading && !isAccepted && holdsGuardHeading(pin, base))
    return leave(index, `it was reworded: ${wordDiff(heading.old.value, heading.name)}`, "accept");
  if (hasAnchor(pin.origin.node)) return keep(index, ANCHORED);
  const edits = renames.flatMap(({ old, name }) => {
    const node = scalarOf(old);
    return node ? [replaceScalar(pin.origin.at.source, node, name, true)] : [];
  });
  if (edits.length < renames.length) return keep(index, UNSAFE);
  const changes = renames.map(({ old, name }) =>
    old.of === "file" ? `${old.value} to ${name}` : `section ${quote(old.value)} to ${quote(name)}`,
  );
  return { index, edits, message: `renamed ${listOf(changes)} in ${nameOf(pin)}` };
}

/** A file or section that was deleted can seem renamed, when it was its twin that got a new name. */
export function withoutTwins(steps: readonly Step[], skill: Pinned, base: Subject): Step[] {
  const renamed = takeSteps(skill, steps, { mends: false }).skill;
  const reasons = new Map(
    steps.filter(isMade).flatMap(({ index }) => {
      const [was, now] = [skill.pins[index], renamed.pins[index]];
      if (!now || (was?.kind !== "phrase" && was?.kind !== "condition")) return [];
      const trail = new Trail(was, skill, base);
      const [first, ...others] = placesMeeting(now, skill);
      if (!first || ![first, ...others].every((place) => trail.isTwin(place))) return [];
      // The phrases of an `all_of` share their names, so one bars the rename for all.
      return [[entryOf(was), describeTwin(first)] as const];
    }),
  );
  return steps.map((step) => {
    const pin = skill.pins[step.index];
    const reason = pin && reasons.get(entryOf(pin));
    return reason ? leave(step.index, reason) : step;
  });
}
