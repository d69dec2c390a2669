/** Works out the entries that one skillpin-accepted.yaml should hold after this run. */
import { pairUp } from "../../engine/acceptance.js";
import type { DetailedFinding } from "../../engine/finding.js";
import { readable } from "../../engine/fingerprint.js";
import {
  acceptedSince,
  readAccepted,
  type Accepted,
  type AcceptedFile,
} from "../../project/accepted.js";
import type { Selection } from "../../project/selection.js";
import type { Workspace } from "../../project/workspace.js";
import type { PluginOptions } from "../plugins.js";
import { judgeOf } from "./judge.js";
import { defaultBranchOf } from "./prune.js";

export interface AcceptOptions extends PluginOptions {
  readonly reason?: string;
  readonly rule?: readonly string[];
  readonly base?: string;
  readonly prune?: boolean;
  readonly config?: string;
}

export interface Linted {
  readonly workspace: Workspace;
  readonly selection: Selection;
  /** Accepted or not. */
  readonly findings: readonly DetailedFinding[];
}

export interface Plan {
  readonly file: AcceptedFile;
  readonly entries: readonly Accepted[];
  readonly added: number;
  readonly dropped: number;
}

export const isWanted = (rule: string, options: AcceptOptions): boolean =>
  options.rule?.includes(rule) ?? true;

/** Those of the approvals that earlier releases wrote into this file which the default branch has. */
function mergedApprovals(workspace: Workspace, root: string, file: AcceptedFile): Accepted[] {
  const approvals = file.entries.filter(({ base }) => base !== undefined);
  const branch = approvals.length > 0 && defaultBranchOf(workspace);
  const pending = branch ? acceptedSince(workspace, root, branch, approvals) : approvals;
  return approvals.filter((entry) => !pending.includes(entry));
}

/** @param root The folder of the file, which the findings all belong to. */
export function planFor(
  root: string,
  { workspace, selection, findings }: Linted,
  options: AcceptOptions,
): Plan {
  const file = readAccepted(workspace, root);
  const pairs = pairUp(findings, file.entries);
  const used = new Set(pairs.values());
  const { reason, prune } = options;
  const isNew = (finding: DetailedFinding): boolean =>
    finding.details.canAccept && !pairs.has(finding) && isWanted(finding.rule, options);
  const added = reason === undefined ? [] : findings.filter(isNew);
  const fresh = added.map(({ details }): Accepted => {
    const { file, rule, text } = details.fingerprint;
    return { file, rule, text, reason: readable(reason ?? "") };
  });
  const canJudge = judgeOf(workspace, selection, root, findings);
  const merged = prune ? mergedApprovals(workspace, root, file) : [];
  const isMended = (entry: Accepted): boolean =>
    isWanted(entry.rule, options) &&
    (entry.base === undefined ? !used.has(entry) && canJudge(entry) : merged.includes(entry));
  const kept = prune ? file.entries.filter((entry) => !isMended(entry)) : file.entries;
  const dropped = file.entries.length - kept.length;
  return { file, entries: [...kept, ...fresh], added: fresh.length, dropped };
}
