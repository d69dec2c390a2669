/** A merge commit is not to blame for what the branch that it brings in had lost already. */
import { rules } from "../../rules/index.js";
import { review } from "../change/review.js";
import type { DetailedFinding } from "../engine/finding.js";
import { identitiesOf } from "../engine/fingerprint.js";
import { Disk } from "../node/disk.js";
import { git, unlessGitFails } from "../node/git.js";
import { GitTree } from "../node/git-tree.js";
import { selectTouched, type Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import { changeSince } from "./base.js";
import type { Io } from "./io.js";
import { commitOf, repositoryRoot } from "./repository.js";

/** Git runs the pre-merge-commit hook before it writes MERGE_HEAD. Only a variable's name tells the commit then. */
function commitsBeingMerged(root: string, env: NodeJS.ProcessEnv): string[] {
  const written = commitOf(root, "MERGE_HEAD");
  if (written !== undefined) return [written];
  return Object.keys(env).flatMap((name) => /^GITHEAD_([\da-f]{40,})$/.exec(name)?.[1] ?? []);
}

export const treesBeingMerged = (root: string, env: NodeJS.ProcessEnv): GitTree[] =>
  commitsBeingMerged(root, env).map((commit) => GitTree.ofCommit(root, commit, new Disk()));

export function withoutMerged(
  findings: readonly DetailedFinding[],
  head: Workspace,
  { asked }: Selection,
  { cwd, env }: Io,
): readonly DetailedFinding[] {
  if (findings.length === 0) return findings;
  const root = repositoryRoot(cwd, "--base");
  const treeAt = (commit: string): GitTree => GitTree.ofCommit(root, commit, new Disk());

  function lostIn(commit: string): string[] {
    const fork = git(root, ["merge-base", "HEAD", commit]).toString().trim();
    const theirs = head.past(treeAt(commit));
    const selection = selectTouched(theirs, asked);
    return identitiesOf(review(changeSince(treeAt(fork), theirs, selection), theirs, rules));
  }

  const merged = new Set(
    // Unrelated histories have no fork, and so the other side has lost nothing of ours.
    commitsBeingMerged(root, env).flatMap((commit) => unlessGitFails(() => lostIn(commit)) ?? []),
  );
  const isMerged = identitiesOf(findings).map((identity) => merged.has(identity));
  return findings.filter((_, i) => !isMerged[i]);
}
