/** Goes from findings back to the pins that failed. A run lets its subjects go, so each is read again. */
import type { DetailedFinding, RelatedPlace } from "../engine/finding.js";
import type { Pin } from "../pins/schema.js";
import { nameOf } from "../project/discovery.js";
import { DocumentSubject } from "../project/document-subject.js";
import type { Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";

export const keyOfEntry = ({ path, line, column }: Omit<RelatedPlace, "message">): string =>
  `${path}:${line}:${column}`;

/** Equal to the key of the `entry` of the pin's findings. */
export function keyOfPin({ origin: { at } }: Pin, workspace: Workspace): string {
  return keyOfEntry({ path: workspace.show(at.source.path), ...at.source.position(at.start) });
}

/** One subject at a time, with those of its pins that have one of these findings. Subjects may share an entry, so not all need fail. */
export function* pinsBehind(
  findings: readonly DetailedFinding[],
  workspace: Workspace,
  { skills, documents }: Selection,
): Generator<[Subject, Pin[]]> {
  const ofPins = findings.filter(({ details }) => details.entry);
  const entries = new Set(ofPins.map(({ details }) => details.entry && keyOfEntry(details.entry)));
  const names = new Set(ofPins.map(({ skill }) => skill));
  const withPins = (subject: Subject): [Subject, Pin[]] => [
    subject,
    subject.pins.filter((pin) => entries.has(keyOfPin(pin, workspace))),
  ];
  for (const ref of skills) if (names.has(nameOf(ref))) yield withPins(new Skill(workspace, ref));
  if (names.has(undefined))
    for (const ref of documents) yield withPins(new DocumentSubject(workspace, ref));
}
