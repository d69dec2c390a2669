import { fixedText } from "../engine/fixing.js";
import type { Rule } from "../engine/rule.js";
import { obeySignals } from "../files/signals.js";
import type { Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import { plural } from "../text/messages.js";
import type { Io } from "./io.js";
import { replacing, save } from "./save.js";

/** Applies the fixes that have one right answer. It reports on stderr, to leave stdout to the format. */
export async function applyFixes(
  workspace: Workspace,
  { skills }: Selection,
  rules: readonly Rule[],
  io: Io,
): Promise<void> {
  for (const ref of skills) {
    const skill = new Skill(workspace, ref);
    const { text, count } = fixedText(skill, rules);
    if (!skill.main || count === 0) continue;
    save(workspace, skill.mainPath, replacing(skill.main.saved, text));
    io.err(`Fixed ${plural(count, "fault")} in ${inert(workspace.show(skill.mainPath))}.\n`);
    await obeySignals();
  }
}
