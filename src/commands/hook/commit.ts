/** The commits that the hook trusts, since the agent may have written all the rest. */
import { dirname } from "node:path";
import { git, records, unlessGitFails } from "../../node/git.js";
import { GitTree } from "../../node/git-tree.js";
import { checkoutsAround } from "../../files/worktrees.js";
import type { Workspace } from "../../project/workspace.js";
import { commitOf } from "../repository.js";
import type { Agent } from "./event.js";
import { recallStart, rememberStart } from "./state.js";

/** The moves of HEAD, newest first: the commit, the time and git's own words, with a tab between them. */
function movesIn(root: string, ...options: string[]): string[] {
  const format = ["-z", "--no-show-signature", "--date=unix", "--format=%H%x09%gd%x09%gs"];
  const args = ["log", "--walk-reflogs", ...format, ...options, "HEAD", "--"];
  return unlessGitFails(() => records(git(root, args))) ?? [];
}

/** Notes HEAD and its last move, if this is the conversation's first edit in the file's repository. */
export function noteStart(agent: Agent, workspace: Workspace, path: string): void {
  const [root] = checkoutsAround(workspace.files, dirname(workspace.files.realPath(path)));
  if (root === undefined) return;
  rememberStart(agent, root, () => {
    const head = commitOf(root, "HEAD");
    return head === undefined ? [] : [head, ...movesIn(root, "-1")];
  });
}

/** The commits that `commit` has and `first` lacks, newest first. */
const commitsBeyond = (root: string, first: string, commit: string): string[] =>
  unlessGitFails(() => String(git(root, ["rev-list", commit, `^${first}`, "--"])).split("\n")) ??
  [];

/**
 * Where the work on today's branch began. A switch to a commit that holds none of the conversation's
 * work starts anew there. Every other move keeps its start, so no commit, amend or new branch hides a loss.
 */
function afterSwitches(root: string, first: string, lastMove = ""): string {
  const moves = movesIn(root);
  const since = moves.slice(0, Math.max(0, moves.lastIndexOf(lastMove))).reverse();
  const starts = new Map([[first, first]]);
  const isWork = (commit: string): boolean => starts.has(commit) && starts.get(commit) !== commit;
  const startAt = (commit: string): string =>
    starts.get(commitsBeyond(root, first, commit).find(isWork) ?? commit) ?? commit;
  let start = first;
  for (const move of since) {
    const [commit = "", , words = ""] = move.split("\t");
    const isSwitch = words.startsWith("checkout: ");
    start = starts.get(commit) ?? (isSwitch ? startAt(commit) : start);
    starts.set(commit, start);
  }
  return start;
}

/** What was HEAD at the first edit, or after a switch of branch. Today's stands in if there was none, or git no longer has it. */
export function startIn(agent: Agent, workspace: Workspace, root: string): GitTree | undefined {
  const [first, lastMove] = recallStart(agent, root);
  const noted = first && afterSwitches(root, first, lastMove);
  const commit = (noted && commitOf(root, `${noted}^{commit}`)) ?? commitOf(root, "HEAD");
  if (commit === undefined) return undefined;
  return unlessGitFails(() => GitTree.ofCommit(root, commit, workspace.files));
}
