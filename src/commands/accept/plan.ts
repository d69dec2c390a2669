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
import type { Comparison } from "../base.js";
import { judgeOf } from "./judge.js";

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

export function planFor(run: Run, root: string, findings: readonly DetailedFinding[]): Plan {
  const { workspace, selection, options, comparison } = run;
  const file = readAccepted(workspace, root);
  const approvals = comparison && acceptedSince(workspace, root, comparison.files, file.entries);
  const pairs = pairUp(findings, file.entries, new Set(approvals));
  const used = new Set(pairs.values());
  const { reason, prune } = options;
  const isNew = (finding: DetailedFinding): boolean =>
    finding.details.canAccept && !pairs.has(finding) && isWanted(finding.rule, options);
  const added = reason === undefined ? [] : findings.filter(isNew);
  const shared = { reason: readable(reason ?? ""), base: comparison?.commit.slice(0, 12) };
  const fresh = added.map(({ details }): Accepted => {
    const { file, rule, text } = details.fingerprint;
    return { file, rule, text, ...shared };
  });
  const canJudge = judgeOf(workspace, selection, root, findings);
  const isMended = (entry: Accepted): boolean =>
    !used.has(entry) &&
    (entry.base !== undefined) === (comparison !== undefined) &&
    isWanted(entry.rule, options) &&
    canJudge(entry);
  const kept = prune ? file.entries.filter((entry) => !isMended(entry)) : file.entries;
  const dropped = file.entries.length - kept.length;
  return { file, entries: [...kept, ...fresh], added: fresh.length, dropped };
}
