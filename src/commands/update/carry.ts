/** Takes what belongs to a renamed skill along with it. */
import { carryRenames } from "../../change/carry.js";
import type { Change } from "../../change/change.js";
import { nameOf, skillIn, skillsOf, type SkillRef } from "../../project/discovery.js";
import type { PinsFile } from "../../project/pins-file.js";
import { Skill } from "../../project/skill.js";
import type { Workspace } from "../../project/workspace.js";
import { pinsSource } from "../../upkeep/pins-source.js";
import type { Pending } from "./pending.js";

export function carry(change: Change, pending: Pending): { where: string; what: string }[] {
  const { workspace } = pending;
  const texts = carryRenames(change, workspace);
  for (const { before, after } of change.skills()) {
    if (!after || after.folder === before.folder || after.pinsFile || !before.pinsFile) continue;
    const { path } = before.pinsFile.source;
    const text = texts.has(path) ? undefined : leftBehind(before, workspace)?.source.saved;
    if (text !== undefined) texts.set(pinsSource(after).path, text).set(path, undefined);
  }
  for (const [path, text] of texts) pending.set(path, text);
  return [...texts].map(([path, text]) => ({
    where: workspace.show(path),
    what: text === undefined ? "Moved, to follow a renamed skill" : "Follows a renamed skill",
  }));
}

/** The pins file of a skill that is no longer there, unless another skill uses it. */
export function leftBehind(before: Skill, now: Workspace): PinsFile | undefined {
  if (skillIn(now, before.folder)) return undefined;
  const { pinsFile } = new Skill(now, before.ref);
  const isUsed = (ref: SkillRef): boolean =>
    new Skill(now, ref).pinsFile?.source.path === pinsFile?.source.path;
  const namesakes = (): SkillRef[] =>
    skillsOf(now, now.projectOf(before.folder)).filter((ref) => nameOf(ref) === before.name);
  return pinsFile?.value && !namesakes().some(isUsed) ? pinsFile : undefined;
}
