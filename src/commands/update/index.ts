import { rules } from "../../../rules/index.js";
import { lintSubject } from "../../engine/lint.js";
import { obeySignals } from "../../node/signals.js";
import type { DocumentSubject } from "../../project/document-subject.js";
import type { Drift } from "../../project/shared-blocks.js";
import type { Skill } from "../../project/skill.js";
import type { Subject } from "../../project/subject.js";
import { inert } from "../../report/terminal.js";
import { SkillpinError } from "../../text/errors.js";
import { plural } from "../../text/messages.js";
import { planUpdate, type UpdatePlan } from "../../upkeep/update.js";
import { committedSkills } from "../committed.js";
import { forEachDocument } from "../documents.js";
import type { Io } from "../io.js";
import { assertWritable } from "../save.js";
import { forEachSkill, type SkillOptions } from "../skills.js";
import { heldByGit } from "./copies.js";
import { entriesToAccept, entriesToRetire, type NamedEntry } from "./entries.js";
import { handlesAmong, type HandleOf } from "./handles.js";
import { askAbout } from "./questions.js";
import { countChanges, printPlan } from "./report.js";
import { DRY_RUN_NOTE, writeOrShow, type WriteOptions } from "../write.js";

export interface UpdateOptions extends SkillOptions, WriteOptions {
  readonly accept?: readonly string[];
  readonly retire?: readonly string[];
  readonly interactive?: boolean;
  readonly force?: boolean;
}

const PIN_REPORTERS = rules.filter((rule) => rule.reportsPins);

/** Such a rule may have built-in findings too, which are those that a comment could silence. */
function countFailingPins(subject: Subject): number {
  return lintSubject(subject, PIN_REPORTERS).filter(({ details }) => !details.canSuppress).length;
}

function leftAlone({ workspace, mainPath, project }: DocumentSubject, count: number): string {
  const [path, config] = [mainPath, project.configPath ?? project.root].map((each) =>
    inert(workspace.show(each)),
  );
  return `${path}: ${plural(count, "failing pin")} left alone, since an entry of \`documents\` may hold other files too. Restore the text, or edit the entry in ${config}.\n`;
}

const indexesIn = (skill: Skill, entries: readonly NamedEntry[]): Set<number> =>
  new Set(entries.filter((entry) => entry.skill === skill).map(({ index }) => index));

/** Undefined when the user cancels. */
async function planAll(
  skills: readonly Skill[],
  { accept = [], retire = [], interactive, force, config }: UpdateOptions,
  io: Io,
): Promise<UpdatePlan[] | undefined> {
  const toAccept = accept.flatMap((name) => entriesToAccept(name, skills));
  const toRetire = retire.flatMap((name) => entriesToRetire(name, skills));
  const committed = committedSkills(config);
  const isHeld = heldByGit();
  const plans: UpdatePlan[] = [];
  for (const skill of skills) {
    const [accepted, retired] = [indexesIn(skill, toAccept), indexesIn(skill, toRetire)];
    const mayOverwrite = (drift: Drift): boolean =>
      force === true || isHeld(drift, skill.workspace);
    const plan = (): UpdatePlan =>
      planUpdate(skill, () => committed(skill), { accepted, retired, mayOverwrite });
    if (interactive && io.ask) {
      const answers = await askAbout(plan(), io.ask);
      if (!answers) return undefined;
      for (const [index, answer] of answers) {
        if (answer === "take") accepted.add(index);
        if (answer === "retire") retired.add(index);
      }
    }
    plans.push(plan());
  }
  return plans;
}

function carryOut(
  plans: readonly UpdatePlan[],
  handleOf: HandleOf,
  options: WriteOptions,
  io: Io,
): void {
  if (!options.dryRun)
    for (const { original, texts } of plans)
      for (const { path } of texts.keys()) assertWritable(original.workspace, path);
  // Skills may share a file through a link.
  const written = new Map<string, string>();
  for (const plan of plans) {
    const { workspace } = plan.original;
    for (const [{ path, saved }, after] of plan.texts) {
      const real = workspace.files.realPath(path);
      if (written.get(real) !== after)
        writeOrShow(workspace, { path, before: saved, after }, options, io);
      written.set(real, after);
    }
    printPlan(plan, handleOf, options.dryRun === true, io);
  }
}

function summary(changes: number, failing: number, isPartial: boolean, isDryRun = false): string {
  const verb = isDryRun ? "Would make" : "Made";
  const made = changes === 0 ? "No changes." : `${verb} ${plural(changes, "change")}.`;
  const fail = isDryRun ? "would still fail" : failing === 1 ? "still fails" : "still fail";
  if (failing > 0)
    return `${made} ${plural(failing, "pin")} ${fail}: \`skillpin check\` explains each.`;
  if (isPartial) return `${made} Some files could not be read.`;
  return `${made} Every pin ${isDryRun ? "would hold" : "holds"}.`;
}

/** Every question is asked, and every edit worked out, before the first file is written. */
export async function update(
  paths: readonly string[],
  options: UpdateOptions,
  io: Io,
): Promise<number> {
  if (options.interactive && !io.ask)
    throw new SkillpinError(
      "--interactive needs a terminal. In a script, use --accept or --retire.",
    );
  const skills: Skill[] = [];
  const status = await forEachSkill(paths, options, io, (skill) => {
    if (skill.pins.length > 0 || skill.project.sharedBlocks.length > 0) skills.push(skill);
  });
  // The entry that was meant may be in a file that could not be read.
  const isUnsure = status > 0 && Boolean(options.accept?.length || options.retire?.length);
  if (isUnsure) io.err("--accept and --retire do nothing until every skill can be read.\n");
  const named = isUnsure ? { accept: [], retire: [] } : {};
  const plans = await planAll(skills, { ...options, ...named }, io);
  if (!plans) {
    io.err("Cancelled: nothing was written.\n");
    return 1;
  }

  carryOut(plans, handlesAmong(skills, { isAll: paths.length === 0 }), options, io);
  await obeySignals();
  const changes = plans.reduce((sum, plan) => sum + countChanges(plan), 0);
  let failing = plans.reduce((sum, { updated }) => sum + countFailingPins(updated), 0);
  const documentStatus = await forEachDocument(paths, options, io, (document) => {
    const count = countFailingPins(document);
    failing += count;
    if (count > 0) io.out(leftAlone(document, count));
  });
  io.out(`${summary(changes, failing, status + documentStatus > 0, options.dryRun)}\n`);
  if (options.dryRun) io.out(DRY_RUN_NOTE);
  return failing + status + documentStatus > 0 ? 1 : 0;
}
