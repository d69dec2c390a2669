/** Records today's findings in skillpin-accepted.yaml, and drops the entries that match nothing. */
import { join } from "node:path";
import { byProject, pairUp, topicOf } from "../engine/acceptance.js";
import type { DetailedFinding } from "../engine/finding.js";
import { readable } from "../engine/fingerprint.js";
import { Disk } from "../files/disk.js";
import { isInside } from "../files/files.js";
import {
  acceptedSince,
  parseAccepted,
  readAccepted,
  type Accepted,
  type AcceptedFile,
} from "../project/accepted.js";
import { acceptedText } from "../project/accepted-writing.js";
import { nameOf, skillAround } from "../project/discovery.js";
import { select, type Selection } from "../project/selection.js";
import { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import { unixLine } from "../report/unix.js";
import { SkillpinError } from "../text/errors.js";
import { LIMITS } from "../text/limits.js";
import { figure, plural } from "../text/messages.js";
import { compareWithBase, selectSince, type Comparison } from "./base.js";
import { lintAll } from "./check.js";
import type { Io } from "./io.js";
import { warnOfMisnamed } from "./misnamed.js";
import { ruleNamed } from "./rules.js";
import { replacing, save } from "./save.js";

export interface AcceptOptions {
  readonly reason?: string;
  readonly rule?: readonly string[];
  readonly base?: string;
  readonly prune?: boolean;
  readonly config?: string;
}

interface Run {
  readonly workspace: Workspace;
  readonly selection: Selection;
  readonly options: AcceptOptions;
  readonly comparison?: Comparison;
}

interface Plan {
  readonly file: AcceptedFile;
  readonly entries: readonly Accepted[];
  readonly added: number;
  readonly dropped: number;
}

const isWanted = (rule: string, options: AcceptOptions): boolean =>
  options.rule?.includes(rule) ?? true;

/** Whether this run would have found what an entry is about, so that not finding it means that it is mended. */
function judgeOf(
  { workspace, selection, options, comparison }: Run,
  root: string,
  findings: readonly DetailedFinding[],
): (entry: Accepted) => boolean {
  const { files } = workspace;
  const asked = selection.asked.map((path) => files.realPath(path));
  const unread = findings.filter(
    ({ rule, details }) =>
      rule === "invalid-invariants" || (rule === "unreadable-file" && !details.canAccept),
  );
  const linted = new Set(
    selection.skills
      .filter((ref) => !unread.some(({ skill }) => skill === nameOf(ref)))
      .map(({ folder }) => files.realPath(folder)),
  );
  return (entry) => {
    const path = join(files.realPath(root), entry.file);
    const isApproval = entry.base !== undefined;
    if (isApproval !== (comparison !== undefined) || !isWanted(entry.rule, options)) return false;
    if (!asked.some((each) => isInside(each, path))) return false;
    if (files.kind(path) === undefined || workspace.isExcluded(path)) return true;
    if (unread.some(({ details }) => details.fingerprint.file === entry.file)) return false;
    const skill = skillAround(workspace, path);
    return !skill || linted.has(files.realPath(skill.folder));
  };
}

/** A size that has grown raises its entry, which keeps the reason that it had. */
function withFindings(
  entries: readonly Accepted[],
  used: ReadonlySet<Accepted>,
  findings: readonly DetailedFinding[],
  { reason, base }: Pick<Accepted, "reason" | "base">,
): Accepted[] {
  const result = new Set(entries);
  const outgrown = new Map(
    entries.filter((each) => each.size && !used.has(each)).map((each) => [topicOf(each), each]),
  );
  for (const { details } of findings) {
    const { file, rule, text } = details.fingerprint;
    const entry = { file, rule, text, size: details.size, base, reason };
    const old = outgrown.get(topicOf(entry));
    if (old && result.delete(old)) {
      const both = old.reason.includes(reason) ? old.reason : `${old.reason} ${reason}`;
      result.add({ ...entry, index: old.index, reason: both });
    } else result.add(entry);
  }
  return [...result];
}

function planFor(run: Run, root: string, findings: readonly DetailedFinding[]): Plan {
  const { workspace, options, comparison } = run;
  const file = readAccepted(workspace, root);
  const approvals = comparison && acceptedSince(workspace, root, comparison.files, file.entries);
  const pairs = pairUp(findings, file.entries, new Set(approvals));
  const used = new Set(pairs.values());
  const { reason, prune } = options;
  const isNew = (finding: DetailedFinding): boolean =>
    finding.details.canAccept && !pairs.has(finding) && isWanted(finding.rule, options);
  const added = reason === undefined ? [] : findings.filter(isNew);
  const all = withFindings(file.entries, used, added, {
    reason: readable(reason ?? ""),
    base: comparison?.commit.slice(0, 12),
  });
  const canJudge = judgeOf(run, root, findings);
  const unused = new Set(prune ? file.entries.filter((entry) => !used.has(entry)) : []);
  const entries = all.filter((entry) => !(unused.has(entry) && canJudge(entry)));
  return { file, entries, added: added.length, dropped: all.length - entries.length };
}

/** The draft is read back as `check` would read it, before anything is written. */
function draftOf({ file, entries }: Plan, workspace: Workspace): string {
  const refusal = (cause: string): SkillpinError =>
    new SkillpinError(`${workspace.show(file.path)} is left as it is: ${cause}`);
  let text: string;
  try {
    text = acceptedText(file, entries);
    if (parseAccepted(file.path, text, workspace.cwd).entries.length !== entries.length)
      throw new Error("an entry would be lost");
  } catch (error) {
    throw refusal(`it cannot be rewritten safely (${(error as Error).message}).`);
  }
  if (Buffer.byteLength(text) > LIMITS.fileBytes)
    throw refusal(
      `${figure(entries.length)} entries would take it over 1 MiB. Turn the commonest rule off in skillpin.yaml, or give a shorter reason.`,
    );
  return text;
}

function checkOptions({ reason, prune, rule = [] }: AcceptOptions): void {
  if (reason === undefined ? !prune : readable(reason) === "")
    throw new SkillpinError(
      'Say why the findings are accepted, as in `skillpin accept --reason "Older than the linter."`',
    );
  rule.forEach(ruleNamed);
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
  options: AcceptOptions,
  io: Io,
): Promise<number> {
  checkOptions(options);
  const { base, config, reason } = options;
  const workspace = new Workspace(new Disk(), io.cwd, config);
  const selection = await (base === undefined
    ? select(workspace, paths)
    : selectSince(base, workspace, paths, config));
  warnOfMisnamed(workspace, io);
  const comparison =
    base === undefined ? undefined : compareWithBase(base, workspace, selection, config);
  const { findings } = comparison ?? (await lintAll(workspace, selection, { config }, io));
  const run = { workspace, selection, options, comparison };
  const drafts = [...byProject(findings, workspace, selection)]
    .map(([root, own]) => planFor(run, root, own))
    .filter(({ added, dropped }) => added + dropped > 0)
    .map((plan) => ({ plan, text: draftOf(plan, workspace) }));
  for (const { plan, text } of drafts) {
    save(workspace, plan.file.path, replacing(plan.file.saved, text));
    io.out(describe(plan, workspace));
  }
  if (drafts.length === 0) io.out(`Nothing to ${reason === undefined ? "drop" : "accept"}.\n`);
  else if (drafts.some(({ plan }) => plan.file.saved === undefined))
    io.out("Commit it, and `skillpin check` reports only what is new.\n");

  const refused = findings.filter(
    ({ rule, details }) => !details.canAccept && isWanted(rule, options),
  );
  if (reason === undefined || refused.length === 0) return 0;
  io.err(
    `${plural(refused.length, "finding")} cannot be accepted. A pin or a limit that you declared must hold, or be changed where it is written:\n`,
  );
  for (const finding of refused) io.err(`${unixLine(finding)}\n`);
  return 1;
}
