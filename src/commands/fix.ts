import { View } from "../document/view.js";
import { plural } from "../document/words.js";
import { lintSkill } from "../engine/lint.js";
import type { Rule } from "../engine/rule.js";
import type { Selection } from "../engine/selection.js";
import { Skill } from "../engine/skill.js";
import type { Workspace } from "../engine/workspace.js";
import { inert } from "../report/terminal.js";
import type { Io } from "./io.js";
import { replacing, save } from "./save.js";

/** Applies the fixes that have one right answer, all of which are in SKILL.md. It reports on stderr, to leave stdout to the format. */
export function applyFixes(workspace: Workspace, { skills }: Selection, rules: readonly Rule[], io: Io): void {
  const fixing = rules.filter((rule) => rule.fixes);
  for (const ref of skills) {
    const skill = new Skill(workspace, ref);
    const fixes = lintSkill(skill, fixing).flatMap((finding) => finding.details.fix ?? []);
    if (!skill.main || fixes.length === 0) continue;
    save(workspace, skill.mainPath, replacing(skill.main.saved, new View(skill.main.saved, fixes).text));
    io.err(`Fixed ${plural(fixes.length, "fault")} in ${inert(workspace.show(skill.mainPath))}.\n`);
  }
}
