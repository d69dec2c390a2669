/** What holds text by comparing it with a copy: shared blocks, and `identical`. */
import { join } from "node:path";
import { compare, type Slot } from "../../../rules/identical-files/compare.js";
import type { Document } from "../../document/document.js";
import { isSameFile } from "../../files/files.js";
import { findCopies } from "../../pins/kinds/shared-block.js";
import type { IdenticalEntry } from "../../project/config.js";
import { copiesOf, filesByName } from "../../project/copies.js";
import type { Project } from "../../project/project.js";
import { driftedCopies, sharedSource } from "../../project/shared-blocks.js";
import type { Subject } from "../../project/subject.js";
import type { Workspace } from "../../project/workspace.js";
import type { PinRow } from "../../report/pins.js";
import { listOf } from "../../text/messages.js";
import type { Location } from "../../text/source.js";
import { overlaps } from "../../text/span.js";
import { placeOf } from "../place.js";
import type { Target } from "./target.js";

/** The shared blocks of a subject whose copy, or whose source, is at the target. */
export function sharedBlockRows(subject: Subject, { path, line }: Target): PinRow[] {
  const { workspace, project } = subject;
  const { files } = workspace;
  const isAsked = (at: Location): boolean =>
    isSameFile(files, at.source.path, path) &&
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

function identicalRow(
  workspace: Workspace,
  project: Project,
  entry: IdenticalEntry,
  groups: readonly Slot[][],
  line: number,
): Omit<PinRow, "role"> {
  const failures = groups.flatMap((slots) =>
    slots.length < 2
      ? [{ at: entry.at, message: "It takes two copies to compare." }]
      : [...compare(project, slots)],
  );
  const present = groups.flat().filter(({ file }) => file);
  return {
    ...placeOf(workspace, entry.at),
    rule: "identical-files",
    description: `identical copies of ${listOf(entry.value.map(({ value }) => `\`${value}\``))}`,
    status: statusOf(project.level("identical-files") === "off", failures),
    matches: present.map(({ path }) => ({ path: workspace.show(path), line })),
    failures: failures.map(({ at, message }) => ({ ...placeOf(workspace, at), message })),
  };
}

/** The entries of `identical` that make the target a copy, or are written there. A copy's matches are at the target's line. */
export function identicalRows(workspace: Workspace, { path, line }: Target): PinRow[] {
  const { files } = workspace;
  const isTarget = (file: { path: string }): boolean => isSameFile(files, file.path, path);
  return workspace.projectsAbove(path).flatMap((project) =>
    (project.config.identical ?? []).flatMap((entry): PinRow[] => {
      const { at } = entry;
      const groups = groupsOf(project, entry);
      if (isTarget(at.source) && (line === undefined || overlaps(at, at.source.line(line))))
        return [{ ...identicalRow(workspace, project, entry, groups, 1), role: "declared" }];
      const own = groups.filter((slots) => slots.some(isTarget));
      if (own.length === 0) return [];
      return [{ ...identicalRow(workspace, project, entry, own, line ?? 1), role: "copy" }];
    }),
  );
}

export function statusOf(isOff: boolean, failures: readonly unknown[]): PinRow["status"] {
  if (isOff) return "off";
  return failures.length > 0 ? "fails" : "holds";
}
