/** `accept --base`: the pins follow the change, and what the comparison still finds is approved. */
import type { Change } from "../../change/change.js";
import { acceptedAmong, mayBeDebt } from "../../engine/acceptance.js";
import { Disk } from "../../node/disk.js";
import { openWorkspace } from "../../node/runtime.js";
import { RULE_OF_PIN } from "../../pins/evaluate.js";
import type { Pin } from "../../pins/schema.js";
import { DocumentSubject } from "../../project/document-subject.js";
import type { Selection } from "../../project/selection.js";
import { Skill } from "../../project/skill.js";
import type { Workspace } from "../../project/workspace.js";
import { inert } from "../../report/terminal.js";
import { unixLine } from "../../report/unix.js";
import { plural } from "../../text/messages.js";
import { pluginsFlag } from "../../text/shell.js";
import { hasOwnWhy } from "../../upkeep/drafts.js";
import { failingEntries, nameOf } from "../../upkeep/step.js";
import { planSettlement } from "../../upkeep/update.js";
import { changeSince, compareWithBase, openBase, selectSince } from "../base.js";
import { lintAll } from "../check.js";
import type { Io } from "../io.js";
import { warnOfMisnamed } from "../misnamed.js";
import { loadAllowedPlugins } from "../plugins.js";
import { ask, assertComplete, baseOf } from "../repository.js";
import { carry, leftBehind } from "../update/carry.js";
import { Pending } from "../update/pending.js";
import { DRY_RUN_NOTE, type WriteOptions } from "../write.js";
import { planApproval } from "./approve.js";
import { refusingNewDebt } from "./debt.js";
import { isWanted, type AcceptOptions, type Linted } from "./plan.js";
import { deedsOf, printDeeds, type Deed } from "./settle-report.js";

/** Deletes the pins file that a deleted skill left behind. */
function clearUp(change: Change, pending: Pending): Deed[] {
  return [...change.skills()].flatMap(({ before, after }): Deed[] => {
    const file = after ? undefined : leftBehind(before, pending.workspace);
    if (!file || pending.has(file.source.path)) return [];
    const where = pending.workspace.show(file.source.path);
    const explained = file.pins.find(hasOwnWhy);
    if (explained) {
      const what = `Left the pins of a deleted skill, since ${nameOf(explained)} has a \`why\`. Delete the file by hand`;
      return [{ where, what, isLeft: true }];
    }
    pending.set(file.source.path, undefined);
    return [{ where, what: "Deleted the pins of a deleted skill" }];
  });
}

function follow(change: Change, pending: Pending, options: AcceptOptions): Deed[] {
  const deeds: Deed[] = [];
  for (const pairs of [change.skills(), change.documents()])
    for (const { before, after } of pairs) {
      if (!before || !after || failingEntries(after).length === 0) continue;
      const isAsked = (pin: Pin): boolean => isWanted(RULE_OF_PIN[pin.kind], options);
      deeds.push(...deedsOf(pending.take(planSettlement(pending.current(after), before, isAsked))));
    }
  return deeds;
}

const MOST_COMMITS = 20;

/** A pin that was added since the base may have held only in the commit that wrote it. */
function pinningCommits(cwd: string, base: string): string[] {
  const args = ["rev-list", `-${MOST_COMMITS}`, `${base}..HEAD`, "--", ":/*.yaml", ":/*.yml"];
  return ask(cwd, args, String).split("\n").filter(Boolean);
}

const hasFailingPins = ({ skills, documents }: Selection, workspace: Workspace): boolean =>
  skills.some((ref) => failingEntries(new Skill(workspace, ref)).length > 0) ||
  documents.some((ref) => failingEntries(new DocumentSubject(workspace, ref)).length > 0);

export async function settle(
  base: string,
  reason: string,
  paths: readonly string[],
  options: AcceptOptions & WriteOptions,
  io: Io,
): Promise<Linted & { status: number }> {
  const disk = openWorkspace(new Disk(), io.cwd, options.config);
  const pending = new Pending(disk);
  const selectNow = (): Promise<Selection> => selectSince(base, pending.workspace, paths);
  const [since, head] = [baseOf(io.cwd, base, disk.files), baseOf(io.cwd, "HEAD", disk.files)];
  warnOfMisnamed(disk, io);

  const deeds: Deed[] = [];
  // The nearest base comes first, since its text says most surely what became of a pin.
  for (const commit of new Set([
    head.commit,
    ...pinningCommits(io.cwd, since.commit),
    since.commit,
  ])) {
    const known = [head, since].find((each) => each.commit === commit);
    if (!known && !hasFailingPins(await selectNow(), pending.workspace)) continue;
    const { tree } = known ?? baseOf(io.cwd, commit, disk.files);
    const changeNow = async (): Promise<Change> =>
      changeSince(tree, pending.workspace, await selectNow());
    const change = await changeNow();
    const carried = carry(change, pending);
    const current = carried.length > 0 ? await changeNow() : change;
    deeds.push(...carried, ...clearUp(current, pending));
    deeds.push(...follow(current, pending, options));
    assertComplete(tree, disk);
  }

  const selection = await selectNow();
  const { workspace } = pending;
  const deleted = pending.files.flatMap(({ path, after }) =>
    after === undefined ? disk.show(path) : [],
  );
  await loadAllowedPlugins(workspace, selection, options);
  const flag = pluginsFlag(workspace.hasPlugins);
  const bases = [
    ...(since.commit === head.commit ? [] : [openBase("HEAD", workspace, selection, head.tree)]),
    openBase(base, workspace, selection, since.tree),
  ];
  let all = (await lintAll(workspace, selection, {}, io)).findings;
  for (const each of bases) all = refusingNewDebt(all, each, workspace, selection, io);
  all = all.filter(({ path }) => !deleted.includes(path));
  const accepted = acceptedAmong(all, workspace, {});
  const found = all.filter((each) => !accepted.has(each));
  const failing = found.filter(
    (each) => (!each.details.canAccept || mayBeDebt(each)) && isWanted(each.rule, options),
  );
  const remaining = found.filter(
    ({ severity, details }) => severity === "error" && details.canAccept,
  ).length;
  const comparisons = bases
    .map((each) => compareWithBase(each, workspace, selection))
    .map(({ findings, files }) => ({
      files,
      findings: findings.filter(({ rule }) => isWanted(rule, options)),
    }));
  const approval = planApproval(workspace, comparisons, reason);
  if (approval) pending.set(approval.path, approval.text);
  if (!options.dryRun) pending.write();

  printDeeds(deeds, approval?.items ?? [], io);
  if (approval)
    io.out(`The approval is in ${inert(disk.show(approval.path))}. Commit it with the change.\n`);
  if (pending.files.length + failing.length === 0) io.out("Nothing to accept.\n");
  if (options.dryRun) io.out(DRY_RUN_NOTE);
  if (remaining > 0)
    io.out(
      `\`skillpin check${flag}\` still reports ${plural(remaining, "error")} that this does not settle. Mend each, or record it with \`skillpin accept${flag} --reason "…"\`.\n`,
    );
  const [debts, refused] = [failing.filter(mayBeDebt), failing.filter((each) => !mayBeDebt(each))];
  for (const finding of debts) io.err(`${unixLine(finding)}\n`);
  if (refused.length > 0)
    io.err(
      `${plural(refused.length, "finding")} cannot be accepted. Restore the text, or change the pin or the limit where it is written:\n`,
    );
  for (const finding of refused) io.err(`${unixLine(finding)}\n`);
  return { workspace, selection, findings: all, status: failing.length > 0 ? 1 : 0 };
}
