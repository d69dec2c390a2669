/** What the commands other than `check` share: opening the selected skills, and refusing those that cannot be trusted. */
import { invalidInvariants } from "../../rules/invalid-invariants.js";
import { unreadableFile } from "../../rules/unreadable-file.js";
import type { Document } from "../document/document.js";
import { lintSubject } from "../engine/lint.js";
import { Disk } from "../files/disk.js";
import { select } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import { Workspace } from "../project/workspace.js";
import { progressOf } from "../report/progress.js";
import { skippedNote } from "../report/summary.js";
import { formatFinding } from "../report/text.js";
import type { Io } from "./io.js";

export interface SkillOptions {
  readonly config?: string;
}

/**
 * Calls `use` for each selected skill whose SKILL.md and pins file can be read. Each other one is explained on stderr.
 * Gives the exit status: 1 if there was such a skill.
 */
export async function forEachSkill(
  paths: readonly string[],
  options: SkillOptions,
  io: Io,
  use: (skill: Skill, main: Document) => void,
): Promise<number> {
  const workspace = new Workspace(new Disk(), io.cwd, options.config);
  let status = 0;
  const { skills, skipped } = await select(workspace, paths);
  const progress = progressOf(skills.length, io.status);
  for (const ref of skills) {
    const skill = new Skill(workspace, ref);
    const { main } = skill;
    const findings = lintSubject(skill, [invalidInvariants, unreadableFile]);
    if (findings.length > 0) progress.clear();
    // They stop the command whatever their configured level.
    for (const finding of findings)
      io.err(`${formatFinding({ ...finding, severity: "error" }, { color: false })}\n\n`);
    if (main && findings.length === 0) use(skill, main);
    else status = 1;
    progress.advance();
  }
  progress.clear();
  if (skipped.length > 0) io.err(`${skippedNote(skipped.length)}\n`);
  return status;
}
