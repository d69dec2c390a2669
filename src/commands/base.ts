import { join } from "node:path";
import { rules } from "../../rules/index.js";
import { Change, type Removal } from "../change/change.js";
import { diffOf, type Diff } from "../change/diff.js";
import { review } from "../change/review.js";
import type { DetailedFinding } from "../engine/finding.js";
import { pluginRulesIn } from "../engine/project-rules.js";
import { isInside, type Files } from "../files/files.js";
import type { GitTree } from "../node/git-tree.js";
import { namedPath, select, selectTouched, type Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import { lazy } from "../text/lazy.js";
import { assertComplete, baseOf } from "./repository.js";

/** The commit where HEAD left a ref, and what has changed since. */
export interface Base {
  readonly ref: string;
  readonly tree: GitTree;
  readonly change: Change;
}

export interface Comparison {
  /** Those that are approved are still among them. */
  readonly findings: readonly DetailedFinding[];
  readonly removals: readonly Removal[];
  /** Those of the base. */
  readonly files: Files;
  /** The folders of the selected skills that are in a repository which the base does not hold, or in none. */
  readonly uncompared: readonly string[];
  /** What became of each sentence, without the accepted findings. It is worked out when asked for. */
  diff(show: (path: string) => string): Diff;
}

export const changeSince = (tree: GitTree, head: Workspace, selection: Selection): Change =>
  new Change(head.past(tree), head, selection, tree.root);

/** @param tree The ref's, if it is open already. */
export function openBase(
  ref: string,
  head: Workspace,
  selection: Selection,
  tree = baseOf(head.cwd, ref, head.files).tree,
): Base {
  return { ref, tree, change: changeSince(tree, head, selection) };
}

/** As `select`. A change that took away the last skill or document, or a whole PATH, must still be reviewed. */
export async function selectSince(
  ref: string,
  head: Workspace,
  paths: readonly string[],
): Promise<Selection> {
  const absolute = (path: string): string => namedPath(head.cwd, path);
  const absent = paths.filter((path) => head.files.kind(absolute(path)) === undefined);
  const tree = lazy(() => baseOf(head.cwd, ref, head.files).tree);
  const deleted = absent.filter((path) => tree().kind(absolute(path)) === "folder");
  const rest = paths.filter((path) => !deleted.includes(path));
  const withDeleted = (selection: Selection): Selection => ({
    ...selection,
    asked: [...selection.asked, ...deleted.map(absolute)],
  });
  const hasLosses = (empty: Selection): boolean => {
    const change = changeSince(tree(), head, withDeleted(empty));
    return !change.skills().next().done || change.documents().length > 0;
  };
  if (deleted.length > 0 && rest.length === 0) return selectTouched(head, deleted.map(absolute));
  return withDeleted(await select(head, rest, hasLosses));
}

export function compareWithBase(
  { ref, tree, change }: Base,
  head: Workspace,
  selection: Selection,
): Comparison {
  const findings = review(change, head, [...rules, ...pluginRulesIn(head)]);
  const removals = change.removals();
  assertComplete(tree, head);
  const isElsewhere = (folder: string): boolean => {
    const checkout = head.gitRootOf(folder) ?? tree.root;
    const isNested = !isInside(checkout, tree.root) && !tree.kind(join(checkout, ".git"));
    return isNested || !isInside(tree.root, folder);
  };
  return {
    findings,
    removals,
    files: tree,
    uncompared: selection.skills.map(({ folder }) => folder).filter(isElsewhere),
    diff(show) {
      const diff = diffOf(change, show);
      assertComplete(tree, head);
      return { ...diff, ref, accepted: [] };
    },
  };
}
