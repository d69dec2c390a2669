/** The comparison as `check` reports it: what this change is to blame for, and how to approve that. */
import type { Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import { approveCommand, shellWord } from "../text/shell.js";
import { compareWithBase, type Comparison } from "./base.js";
import type { Io } from "./io.js";
import { withoutMerged } from "./merge.js";

interface Run {
  readonly base: string;
  /** Whether the base is HEAD only because none was given. */
  readonly isImplied: boolean;
  readonly paths: readonly string[];
  readonly config?: string;
  readonly staged?: boolean;
  readonly tracked?: boolean;
}

function howToApprove({ base, paths, config, staged, tracked }: Run): string {
  const isCommit = staged || tracked;
  // A git hook's PATHs may be every staged file, or be from a folder that only the hook went into.
  const named = isCommit ? [] : paths.filter((path) => path !== "." && path !== "-");
  const words = [
    ...(config === undefined ? [] : ["--config", config]),
    ...named.map((path) => (path.startsWith("-") ? `./${path}` : path)),
  ];
  const command = [approveCommand(base), ...words.map(shellWord)].join(" ");
  return `If this is meant, approve it with \`${command}\`, and ${isCommit ? "stage" : "commit"} what that writes.`;
}

export function gate(run: Run, head: Workspace, selection: Selection, io: Io): Comparison {
  const comparison = compareWithBase(run.base, head, selection);
  const own = run.isImplied
    ? withoutMerged(comparison.findings, head, selection, io)
    : comparison.findings;
  const advice = howToApprove(run);
  const findings = own.map((finding) => ({ ...finding, help: `${finding.help} ${advice}` }));
  return { ...comparison, findings };
}
