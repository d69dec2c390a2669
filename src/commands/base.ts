import { rules } from "../../rules/index.js";
import { Change } from "../change/change.js";
import { diffOf, type Diff } from "../change/diff.js";
import { review } from "../change/review.js";
import type { DetailedFinding } from "../engine/finding.js";
import type { Files } from "../files/files.js";
import type { GitTree } from "../files/git-tree.js";
import { select, type Selection } from "../project/selection.js";
import { Workspace } from "../project/workspace.js";
import { baseOf } from "./repository.js";

export interface Comparison {
  /** Those that are approved are still among them. */
  readonly findings: readonly DetailedFinding[];
  /** The merge base, and its files. */
  readonly commit: string;
  readonly files: Files;
  /** What became of each sentence, without the accepted findings. It is worked out when asked for. */
  diff(show: (path: string) => string): Diff;
}

function changeSince(
  ref: string,
  head: Workspace,
  selection: Selection,
  config: string | undefined,
): { change: Change; tree: GitTree; commit: string } {
  const { tree, commit } = baseOf(head.cwd, ref, head.files);
  const base = new Workspace(tree, head.cwd, config, true);
  return { change: new Change(base, head, selection, tree.root), tree, commit };
}

/** As `select`. A change that took away the last document leaves nothing to lint, but must still be reviewed. */
export const selectSince = (
  ref: string,
  head: Workspace,
  paths: readonly string[],
  config: string | undefined,
): Promise<Selection> =>
  select(
    head,
    paths,
    (empty) => changeSince(ref, head, empty, config).change.documents().length > 0,
  );

export function compareWithBase(
  ref: string,
  head: Workspace,
  selection: Selection,
  config: string | undefined,
): Comparison {
  const { change, tree, commit } = changeSince(ref, head, selection, config);
  return {
    findings: review(change, head, rules),
    commit,
    files: tree,
    diff: (show) => ({ ...diffOf(change, show), ref, accepted: [] }),
  };
}
