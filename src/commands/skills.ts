/** What the commands other than `check` share: opening the selected skills, and refusing those that cannot be trusted. */
import { invalidInvariants } from "../../rules/invalid-invariants.js";
import { unreadableFile } from "../../rules/unreadable-file.js";
import type { Document } from "../document/document.js";
import { lintSubject } from "../engine/lint.js";
import { Disk } from "../node/disk.js";
import { obeySignals } from "../node/signals.js";
import { describePin } from "../pins/describe.js";
import type { Pin } from "../pins/schema.js";
import { select, type Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { openWorkspace } from "../node/runtime.js";
import type { Workspace } from "../project/workspace.js";
import { progressOf } from "../report/progress.js";
import { skippedNote } from "../report/summary.js";
import { inert } from "../report/terminal.js";
import { formatFinding } from "../report/text.js";
import { LIMITS } from "../text/limits.js";
import type { Io } from "./io.js";
import { warnOfMisnamed } from "./misnamed.js";
import { showPlace } from "./place.js";

export interface SkillOptions {
  readonly config?: string;
  /** Whether the command needs each of a skill's markdown files, and not only SKILL.md. */
  readonly references?: boolean;
}

export type Selected = Selection & { readonly workspace: Workspace };

export async function selectOnDisk(
  paths: readonly string[],
  { config }: SkillOptions,
  io: Io,
): Promise<Selected> {
  const workspace = openWorkspace(new Disk(), io.cwd, config);
  return { workspace, ...(await select(workspace, paths)) };
}

/** Explains on stderr what keeps a subject's pins from being known, and says whether there was nothing. */
export function isReadable(subject: Subject, io: Pick<Io, "err">): boolean {
  const findings = lintSubject(subject, [invalidInvariants, unreadableFile]);
  // They stop the command whatever their configured level.
  for (const finding of findings)
    io.err(`${formatFinding({ ...finding, severity: "error" }, { color: false })}\n\n`);
  return findings.length === 0;
}

/** A line for each pin. A default's line is the same for every skill. */
export const slowPatternNotes = (workspace: Workspace, pins: readonly Pin[]): string[] =>
  pins.map((pin) => {
    const cause = `${describePin(pin)} takes longer than ${LIMITS.patternMs / 1000} s, so it counts as pinning nothing`;
    return `${showPlace(workspace, pin.origin.at)}: ${inert(cause)}. Remove its nested repetition, or use a phrase.\n`;
  });

/**
 * Calls `use` for each selected skill whose SKILL.md and pins file can be read. Each other one is explained on stderr.
 * Gives the exit status: 1 if there was such a skill.
 */
export async function forEachSkill(
  { workspace, skills, skipped }: Selected,
  options: SkillOptions,
  io: Io,
  use: (skill: Skill, main: Document) => void,
): Promise<number> {
  let status = 0;
  warnOfMisnamed(workspace, io);
  const progress = progressOf(skills.length, io.status);
  const err = (text: string): void => {
    progress.clear();
    io.err(text);
  };
  for (const ref of skills) {
    const skill = new Skill(workspace, ref);
    const { main } = skill;
    // Only a file that has been asked for is reported as unreadable.
    if (options.references) for (const file of skill.markdownPaths) skill.document(file);
    if (isReadable(skill, { err }) && main) use(skill, main);
    else status = 1;
    progress.advance();
    await obeySignals();
  }
  progress.clear();
  if (skipped.length > 0) io.err(`${skippedNote(skipped.length)}\n`);
  return status;
}
