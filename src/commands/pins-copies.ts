/** What holds text by comparing it with a copy: shared blocks, and `identical`. */
import { join } from "node:path";
import { compare, type Slot } from "../../rules/identical-files/compare.js";
import type { Document } from "../document/document.js";
import { findCopies } from "../pins/kinds/shared-block.js";
import type { IdenticalEntry } from "../project/config.js";
import { copiesOf, filesByName } from "../project/copies.js";
import type { Project } from "../project/project.js";
import { driftedCopies, sharedSource } from "../project/shared-blocks.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import type { PinRow, Place } from "../report/pins.js";
import { listOf } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { overlaps } from "../text/span.js";
import type { Target } from "./pins-target.js";

export const placeOf = (workspace: Workspace, { source, start }: Location): Place => ({
  path: workspace.show(source.path),
  line: source.position(start).line,
});

/** The shared blocks of a subject whose copy, or whose source, is at the target. */
export function sharedBlockRows(subject: Subject, { path, line }: Target): PinRow[] {
  const { workspace, project } = subject;
  const { files } = workspace;
  const isAsked = (at: Location): boolean =>
    files.realPath(at.source.path) === files.realPath(path) &&
    (line === undefined || overlaps(at, at.source.line(line)));
  return [...(project.config.shared_blocks ?? [])].flatMap(([name, declared]) => {
    const source = sharedSource(project, name);
    if (!("at" in source)) return [];
    const copiesIn = (document: Document): Location[] =>
      findCopies(document, name).copies.map((copy) => document.at(copy));
    const copies = [source.at, ...subject.documents.flatMap(copiesIn)];
    if (!copies.some(isAsked)) return [];
    const failures = driftedCopies(subject)
      .filter((drift) => drift.name === name)
      .map(({ document, copy }) => ({
        ...placeOf(workspace, document.at(copy)),
        message: "This copy differs from the source.",
      }));
    const sourcePath = workspace.show(source.at.source.path);
    return {
      ...placeOf(workspace, declared.at),
      rule: "shared-block",
      description: `shared block \`${name}\`, which \`skillpin update\` copies from ${sourcePath}`,
      role: "copy",
      status: statusOf(subject.level("shared-block") === "off", failures),
      matches: copies.map((copy) => placeOf(workspace, copy)),
      failures,
    };
  });
}

/** The entry's files that must equal each other, which for folders is a group for each name. */
function groupsOf(project: Project, entry: IdenticalEntry): Slot[][] {
  const { copies } = copiesOf(project, entry);
  if (!copies.some(({ kind }) => kind === "folder"))
    return [copies.map((file) => ({ path: file.path, file }))];
  return [...filesByName(project, entry, copies)].map(([name, files]) =>
    copies.map(({ path }, index) => ({ path: join(path, name), file: files[index] })),
  );
}

/** The entries of `identical` that make the target a copy. Its matches are the same line of each copy. */
export function identicalRows(workspace: Workspace, { path, line = 1 }: Target): PinRow[] {
  const { files } = workspace;
  const isTarget = (slot: Slot): boolean => files.realPath(slot.path) === files.realPath(path);
  return workspace.projectsAbove(path).flatMap((project) =>
    (project.config.identical ?? []).flatMap((entry) => {
      const slots = groupsOf(project, entry).find((group) => group.some(isTarget));
      if (!slots) return [];
      const place = placeOf(workspace, entry.at);
      const failures =
        slots.length < 2
          ? [{ ...place, message: "There is no other copy." }]
          : [...compare(project, slots)].map(({ at, message }) => ({
              ...placeOf(workspace, at),
              message,
            }));
      return {
        ...place,
        rule: "identical-files",
        description: `identical copies: ${listOf(entry.value.map(({ value }) => `\`${value}\``))}`,
        role: "copy",
        status: statusOf(project.level("identical-files") === "off", failures),
        matches: slots
          .filter(({ file }) => file)
          .map((slot) => ({ path: workspace.show(slot.path), line })),
        failures,
      };
    }),
  );
}

export function statusOf(isOff: boolean, failures: readonly unknown[]): PinRow["status"] {
  if (isOff) return "off";
  return failures.length > 0 ? "fails" : "holds";
}
