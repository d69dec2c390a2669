import { fixedText } from "../engine/fixing.js";
import { rulesOf } from "../engine/project-rules.js";
import type { Rule } from "../engine/rule.js";
import { obeySignals } from "../node/signals.js";
import type { Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import { groupBy } from "../text/groups.js";
import { plural } from "../text/messages.js";
import type { Io } from "./io.js";
import { assertWritable, makeExecutable, replacing, save } from "./save.js";

/** Applies the fixes that have one right answer. It reports on stderr, to leave stdout to the format. */
export async function applyFixes(
  workspace: Workspace,
  { skills }: Selection,
  rules: readonly Rule[],
  io: Io,
): Promise<void> {
  const { files } = workspace;
  const allScripts = new Set<string>();
  const fixes = skills.flatMap((ref) => {
    const skill = new Skill(workspace, ref);
    const { text, count, scripts } = fixedText(skill, rulesOf(skill.project, rules, workspace));
    for (const script of scripts) allScripts.add(script);
    if (!skill.main || count === 0) return [];
    assertWritable(workspace, skill.mainPath);
    return { path: skill.mainPath, change: replacing(skill.main.saved, text), count };
  });
  // Skills may share a file through a link.
  for (const [{ path, change, count }] of groupBy(fixes, (fix) => files.realPath(fix.path))) {
    save(workspace, path, change);
    io.err(`Fixed ${plural(count, "fault")} in ${inert(workspace.show(path))}.\n`);
    await obeySignals();
  }

  for (const [script] of groupBy([...allScripts], (path) => files.realPath(path))) {
    makeExecutable(workspace, script);
    io.err(`Made ${inert(workspace.show(script))} executable.\n`);
  }
}
