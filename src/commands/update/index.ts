import { rules } from "../../../rules/index.js";
import type { Change } from "../../change/change.js";
import { lintSubject } from "../../engine/lint.js";
import type { GitTree } from "../../node/git-tree.js";
import { obeySignals } from "../../node/signals.js";
import { DocumentSubject } from "../../project/document-subject.js";
import type { Drift } from "../../project/shared-blocks.js";
import type { Subject } from "../../project/subject.js";
import type { Workspace } from "../../project/workspace.js";
import { inert } from "../../report/terminal.js";
import { attempt, SkillpinError } from "../../text/errors.js";
import { lazy } from "../../text/lazy.js";
import { plural } from "../../text/messages.js";
import { pluginsFlag } from "../../text/shell.js";
import type { Pinned } from "../../upkeep/pinned.js";
import { planUpdate, type UpdatePlan } from "../../upkeep/update.js";
import { changeSince } from "../base.js";
import { committedVersions } from "../committed.js";
import { forEachDocument } from "../documents.js";
import type { Io } from "../io.js";
import { baseOf } from "../repository.js";
import { forEachSkill, selectOnDisk, type SkillOptions } from "../skills.js";
import { carry } from "./carry.js";
import { heldByGit } from "./copies.js";
import { entriesToAccept, entriesToRetire, type NamedEntry } from "./entries.js";
import { digestHandle, handlesAmong } from "./handles.js";
import { Pending } from "./pending.js";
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

/** By handle, since documents share entries, and an edit for one may shift those of the next. */
function indexesIn(now: Pinned, was: Pinned, entries: readonly NamedEntry[]): Set<number> {
  const own = entries.filter(({ skill }) => skill === was);
  if (now.pins.length === was.pins.length) return new Set(own.map(({ index }) => index));
  const handles = new Set(own.map(({ pin }) => digestHandle(was, pin)));
  return new Set(
    now.pins.flatMap((pin, index) => (handles.has(digestHandle(now, pin)) ? index : [])),
  );
}

/** Undefined when there is no git, or no commit yet. */
const treeAtHead = ({ cwd, files }: Workspace): GitTree | undefined =>
  attempt(() => baseOf(cwd, "HEAD", files).tree);

/** Undefined when the user cancels. */
async function planAll(
  skills: readonly Pinned[],
  pending: Pending,
  change: Change | undefined,
  { accept = [], retire = [], interactive, force, config }: UpdateOptions,
  io: Io,
): Promise<UpdatePlan[] | undefined> {
  const toAccept = accept.flatMap((name) => entriesToAccept(name, skills));
  const toRetire = retire.flatMap((name) => entriesToRetire(name, skills));
  const committed = committedVersions(config);
  const isHeld = heldByGit();
  const plans: UpdatePlan[] = [];
  const pairs = lazy(() => (change ? [...change.skills(), ...change.documents()] : []));
  // A skill in a repository of its own is not in the change.
  const beforeOf = (subject: Pinned): Subject | undefined =>
    (subject instanceof DocumentSubject ? undefined : committed(subject)) ??
    pairs().find(({ after }) => after?.mainPath === subject.mainPath)?.before;
  for (const named of skills) {
    const skill = pending.current(named);
    const accepted = indexesIn(skill, named, toAccept);
    const retired = indexesIn(skill, named, toRetire);
    const mayOverwrite = (drift: Drift): boolean =>
      force === true || isHeld(drift, skill.workspace);
    const plan = (): UpdatePlan =>
      planUpdate(skill, () => beforeOf(skill), { accepted, retired, mayOverwrite });
    if (interactive && io.ask) {
      const answers = await askAbout(plan(), io.ask);
      if (!answers) return undefined;
      for (const [index, answer] of answers) {
        if (answer === "take") accepted.add(index);
        if (answer === "retire") retired.add(index);
      }
    }
    plans.push(pending.take(plan()));
  }
  return plans;
}

function summary(
  changes: number,
  failing: number,
  isPartial: boolean,
  { hasPlugins }: Workspace,
  isDryRun = false,
): string {
  const verb = isDryRun ? "Would make" : "Made";
  const made = changes === 0 ? "No changes." : `${verb} ${plural(changes, "change")}.`;
  const fail = isDryRun ? "would still fail" : failing === 1 ? "still fails" : "still fail";
  if (failing > 0)
    return `${made} ${plural(failing, "pin")} ${fail}: \`skillpin check${pluginsFlag(hasPlugins)}\` explains each.`;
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
  const selected = await selectOnDisk(paths, options, io);
  const disk = selected.workspace;
  const pending = new Pending(disk);
  const skills: Pinned[] = [];
  const status = await forEachSkill(selected, options, io, (skill) => {
    if (skill.pins.length > 0 || skill.project.sharedBlocks.length > 0) skills.push(skill);
  });
  const documentStatus = forEachDocument(selected, io, (each) => skills.push(each));
  const tree = treeAtHead(disk);
  const change = tree && changeSince(tree, disk, selected);
  const carried = change ? carry(change, pending) : [];
  // The entry that was meant may be in a file that could not be read.
  const isUnsure = status > 0 && Boolean(options.accept?.length || options.retire?.length);
  if (isUnsure) io.err("--accept and --retire do nothing until every skill can be read.\n");
  const named = isUnsure ? { accept: [], retire: [] } : {};
  const plans = await planAll(skills, pending, change, { ...options, ...named }, io);
  if (!plans) {
    io.err("Cancelled: nothing was written.\n");
    return 1;
  }

  if (!options.dryRun) pending.write();
  else
    for (const { path, before, after = "" } of pending.files)
      writeOrShow(disk, { path, before, after }, options, io);
  for (const { where, what } of carried) io.out(`${inert(where)}: ${what.toLowerCase()}\n`);
  const handleOf = handlesAmong(skills, { isAll: paths.length === 0 });
  for (const plan of plans) printPlan(plan, handleOf, options.dryRun === true, io);
  await obeySignals();
  const changes = plans.reduce((sum, plan) => sum + countChanges(plan), carried.length);
  const failing = plans.reduce(
    (sum, { updated }) => sum + countFailingPins(pending.current(updated)),
    0,
  );
  io.out(`${summary(changes, failing, status + documentStatus > 0, disk, options.dryRun)}\n`);
  if (options.dryRun) io.out(DRY_RUN_NOTE);
  return failing + status + documentStatus > 0 ? 1 : 0;
}
