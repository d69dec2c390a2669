/** Records today's findings in skillpin-accepted.yaml, and drops the entries that match nothing. */
import { isPluginRule } from "../../config/rule-ids.js";
import { byProject, isInherited, mayBeDebt } from "../../engine/acceptance.js";
import { readable } from "../../engine/fingerprint.js";
import { Disk } from "../../node/disk.js";
import { parseAccepted, type Accepted } from "../../project/accepted.js";
import { acceptedText } from "../../project/accepted-writing.js";
import { select } from "../../project/selection.js";
import { openWorkspace } from "../../node/runtime.js";
import type { Workspace } from "../../project/workspace.js";
import { inert } from "../../report/terminal.js";
import { unixLine } from "../../report/unix.js";
import { SkillpinError } from "../../text/errors.js";
import { LIMITS } from "../../text/limits.js";
import { figure, plural } from "../../text/messages.js";
import { pluginsFlag } from "../../text/shell.js";
import { openBase, selectSince } from "../base.js";
import { lintAll } from "../check.js";
import type { Io } from "../io.js";
import { warnOfMisnamed } from "../misnamed.js";
import { loadAllowedPlugins } from "../plugins.js";
import { hasCommits } from "../repository.js";
import { ruleNamed } from "../rules.js";
import { assertWritable, replacing, save } from "../save.js";
import type { WriteOptions } from "../write.js";
import { refusingNewDebt } from "./debt.js";
import { isWanted, planFor, type AcceptOptions, type Linted, type Plan } from "./plan.js";
import { pruneApprovals } from "./prune.js";
import { settle } from "./settle.js";

/** What the entries say, whatever their order and white space. */
const contentOf = (entries: readonly Accepted[]): string =>
  entries
    .map(({ file, rule, text, base, reason }) => [file, rule, text, base, reason].join("\0"))
    .map((each) => each.normalize().replace(/\s/g, ""))
    .sort()
    .join("\n");

/** The draft is read back as `check` would read it, before anything is written. */
function draftOf({ file, entries }: Plan, workspace: Workspace): string {
  const refusal = (cause: string): SkillpinError =>
    new SkillpinError(`${workspace.show(file.path)} is left as it is: ${cause}`);
  let text: string;
  try {
    text = acceptedText(file, entries);
    if (contentOf(parseAccepted(file.path, text, workspace.cwd).entries) !== contentOf(entries))
      throw new Error("an entry would be lost or changed");
  } catch (error) {
    throw refusal(`it cannot be rewritten safely (${(error as Error).message}).`);
  }
  if (Buffer.byteLength(text) > LIMITS.fileBytes)
    throw refusal(
      `${figure(entries.length)} entries would take it over 1 MiB. Turn the commonest rule off in skillpin.yaml, or give a shorter reason.`,
    );
  return text;
}

function checkOptions({
  base,
  reason,
  prune,
  dryRun,
  rule = [],
}: AcceptOptions & WriteOptions): void {
  if (reason === undefined ? !prune : /^[\s.…]*$/.test(readable(reason)))
    throw new SkillpinError(
      'Say why the findings are accepted, as in `skillpin accept --reason "Older than the linter."`',
    );
  if (dryRun && (base === undefined || prune))
    throw new SkillpinError("--dry-run needs --base, and does not go with --prune.");
  rule.filter((id) => !isPluginRule(id)).forEach(ruleNamed);
}

function describe({ file, added, dropped }: Plan, workspace: Workspace): string {
  const path = inert(workspace.show(file.path));
  const stale = dropped === 1 ? "1 entry" : `${figure(dropped)} entries`;
  return (
    (added > 0 ? `Accepted ${plural(added, "finding")} in ${path}.\n` : "") +
    (dropped > 0 ? `Dropped ${stale} that matched nothing from ${path}.\n` : "")
  );
}

export async function accept(
  paths: readonly string[],
  options: AcceptOptions & WriteOptions,
  io: Io,
): Promise<number> {
  checkOptions(options);
  const { base, reason, prune } = options;
  if (base === undefined || reason === undefined)
    return record(await lint(paths, options, io), options, io);
  const settled = await settle(base, readable(reason), paths, options, io);
  if (prune) record(settled, { ...options, reason: undefined }, io);
  return settled.status;
}

async function lint(paths: readonly string[], options: AcceptOptions, io: Io): Promise<Linted> {
  const { base, config } = options;
  const workspace = openWorkspace(new Disk(), io.cwd, config);
  const selection = await (base === undefined
    ? select(workspace, paths)
    : selectSince(base, workspace, paths));
  warnOfMisnamed(workspace, io);
  await loadAllowedPlugins(workspace, selection, options);
  const all = (await lintAll(workspace, selection, {}, io)).findings;
  const needsBase = all.some(mayBeDebt) && hasCommits(io.cwd);
  const since = needsBase ? openBase(base ?? "HEAD", workspace, selection) : undefined;
  return { workspace, selection, findings: refusingNewDebt(all, since, workspace, selection, io) };
}

function record(linted: Linted, options: AcceptOptions, io: Io): number {
  const { workspace, selection, findings } = linted;
  const { reason, prune } = options;
  const drafts = [...byProject(findings, workspace, selection)]
    .map(([root, own]) => planFor(root, { ...linted, findings: own }, options))
    .filter(({ added, dropped }) => added + dropped > 0)
    .map((plan) => ({ plan, text: draftOf(plan, workspace) }));
  for (const { plan } of drafts) assertWritable(workspace, plan.file.path);
  for (const { plan, text } of drafts) {
    save(workspace, plan.file.path, replacing(plan.file.saved, text));
    io.out(describe(plan, workspace));
  }
  const pruned = prune ? pruneApprovals(workspace, io) : 0;
  if (drafts.length + pruned === 0)
    io.out(`Nothing to ${reason === undefined ? "drop" : "accept"}.\n`);
  else if (drafts.some(({ plan }) => plan.file.saved === undefined))
    io.out(
      `Commit it, and \`skillpin check${pluginsFlag(workspace.hasPlugins)}\` reports only what is new.\n`,
    );

  const refused = findings.filter(
    ({ rule, details }) => !details.canAccept && isWanted(rule, options),
  );
  if (reason === undefined || refused.length === 0) return 0;
  const ofInherited = refused.some(isInherited)
    ? ". A pin of `defaults` or `overrides` is accepted only as far as it failed at HEAD"
    : "";
  io.err(
    `${plural(refused.length, "finding")} cannot be accepted. A pin or a limit that you declared must hold, or be changed where it is written${ofInherited}:\n`,
  );
  for (const finding of refused) io.err(`${unixLine(finding)}\n`);
  return 1;
}
