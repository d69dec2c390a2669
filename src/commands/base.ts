import { rules } from "../../rules/index.js";
import { Change } from "../change/change.js";
import { review } from "../change/review.js";
import type { DetailedFinding } from "../engine/finding.js";
import type { Selection } from "../project/selection.js";
import { Workspace } from "../project/workspace.js";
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
