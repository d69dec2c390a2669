/** Works out the entries that one skillpin-accepted.yaml should hold after this run. */
import { join } from "node:path";
import { pairUp, topicOf } from "../../engine/acceptance.js";
import type { DetailedFinding } from "../../engine/finding.js";
import { readable } from "../../engine/fingerprint.js";
import { isInside } from "../../files/files.js";
import {
  acceptedSince,
  readAccepted,
  type Accepted,
  type AcceptedFile,
} from "../../project/accepted.js";
import { nameOf, skillAround } from "../../project/discovery.js";
import type { Selection } from "../../project/selection.js";
import type { Workspace } from "../../project/workspace.js";
import type { Comparison } from "../base.js";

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

export interface Plan {
  readonly file: AcceptedFile;
  readonly entries: readonly Accepted[];
  readonly added: number;
  readonly dropped: number;
}

export const isWanted = (rule: string, options: AcceptOptions): boolean =>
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

export function planFor(run: Run, root: string, findings: readonly DetailedFinding[]): Plan {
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
