import { rules } from "../../rules/index.js";
import type { DetailedFinding } from "../engine/finding.js";
import type { Selection } from "../engine/selection.js";
import { Workspace } from "../engine/workspace.js";
import { Change } from "../review/change.js";
import { review } from "../review/review.js";
import { baseTree } from "./repository.js";

export function compareWithBase(
  ref: string,
  head: Workspace,
  selection: Selection,
  config: string | undefined,
): DetailedFinding[] {
  const tree = baseTree(head.cwd, ref, head.files);
  const base = new Workspace(tree, head.cwd, config, true);
  return review(new Change(base, head, selection, tree.root), head, rules);
}
