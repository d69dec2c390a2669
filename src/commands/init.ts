import { obeySignals } from "../node/signals.js";
import type { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import { listOf, plural } from "../text/messages.js";
import { coverageOf, guardsInReferences } from "../upkeep/coverage.js";
import { planInit } from "../upkeep/init.js";
import { changeSince } from "./base.js";
import { guardsLeftOut, refusalOf, scopesLeftOut } from "./init-notes.js";
import { withoutProgress, type Io } from "./io.js";
import { baseOf } from "./repository.js";
import { assertWritable } from "./save.js";
import {
  forEachSkill,
  selectOnDisk,
  slowPatternNotes,
  type Selected,
  type SkillOptions,
} from "./skills.js";
import { DRY_RUN_NOTE, writeOrShow, type FileChange, type WriteOptions } from "./write.js";

export interface InitOptions extends SkillOptions, WriteOptions {
  readonly base?: string;
}

/** Each selected skill as it was at `ref`, by the folder that it has now. A new one has none. */
function skillsAt(ref: string, selected: Selected): Map<string | undefined, Skill> {
  const { workspace } = selected;
  const { tree } = baseOf(workspace.cwd, ref, workspace.files);
  const change = changeSince(tree, workspace, selected);
  return new Map(Array.from(change.skills(), ({ before, after }) => [after?.folder, before]));
}

interface Draft {
  readonly workspace: Workspace;
  readonly change: FileChange;
  readonly report: string;
}

/** Every file is worked out before the first is written. */
export async function init(
  paths: readonly string[],
  options: InitOptions,
  io: Io,
): Promise<number> {
  let [skills, pins, refusals, leftOut] = [0, 0, 0, 0];
  const notes: string[] = [];
  const [wrote, addedTo] = options.dryRun ? ["Would write", "Would add to"] : ["Wrote", "Added to"];
  const drafts = new Map<string, Draft>();
  const selected = await selectOnDisk(paths, options, io);
  const bases = options.base === undefined ? undefined : skillsAt(options.base, selected);
  const status = await forEachSkill(selected, options, withoutProgress(io), (skill, main) => {
    skills++;
    const coverage = coverageOf(skill, options);
    const plan = planInit(skill, main, coverage.files, bases?.get(skill.folder));
    notes.push(...scopesLeftOut(skill, plan).map((note) => `${note}\n`));
    notes.push(...slowPatternNotes(skill.workspace, coverage.tooSlow));
    if (!options.references) leftOut += guardsInReferences(skill);
    const show = (path: string): string => inert(skill.workspace.show(path));
    const refuse = (text: string): void => {
      io.err(`${text}\n`);
      refusals++;
    };
    guardsLeftOut(skill, plan).forEach(refuse);
    const before = skill.pinsFile?.source.saved;
    if (plan.text === before || (bases && plan.pins === 0)) return;
    const real = skill.workspace.files.realPath(plan.path);
    const refusal = refusalOf(skill, plan, drafts.has(real));
    if (refusal) return refuse(refusal);
    assertWritable(skill.workspace, plan.path);
    const added = listOf([
      ...(plan.pins > 0 ? [plural(plan.pins, "pin")] : []),
      ...(plan.budget ? ["a budget"] : []),
    ]);
    drafts.set(real, {
      workspace: skill.workspace,
      change: { path: plan.path, before, after: plan.text },
      report: `${before === undefined ? wrote : addedTo} ${show(plan.path)}: ${added || "no guard sentence to pin"}\n`,
    });
    pins += plan.pins;
  });
  for (const { workspace, change, report } of drafts.values()) {
    writeOrShow(workspace, change, options, io);
    io.out(report);
    await obeySignals();
  }
  const files = drafts.size;
  for (const note of new Set(notes)) io.err(note);
  if (files > 0 && options.dryRun) io.out(`\n${DRY_RUN_NOTE}`);
  else if (files > 0)
    io.out(
      `\nWrote ${plural(pins, "pin")} in ${plural(files, "file")}. Review them, and add a \`why\` where the reason is not plain.\n`,
    );
  else if (status + skills === 0)
    io.out("No skills to pin. A document's pins are written by hand, in skillpin.yaml.\n");
  else if (status + refusals === 0)
    io.out(
      `Nothing to add: every ${bases ? "new " : ""}guard sentence${leftOut > 0 ? " of SKILL.md" : ""} is pinned.\n`,
    );
  if (leftOut > 0)
    io.out(
      `Not looked at: ${plural(leftOut, "guard sentence")} outside SKILL.md. Add \`--references\` to take every file.\n`,
    );
  return status + refusals > 0 ? 1 : 0;
}
