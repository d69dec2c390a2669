/** A fault is an error only where a host that loads the skill drops or misreads it. */
import type { Host, Report, Skill } from "../../src/engine/rule.js";

/** Gemini CLI has no name in `hosts`. */
export type Loader = Host | "gemini";

export interface Fault extends Report {
  /** The hosts that drop or misread the skill for it. It stands in for `severity`. */
  readonly harms?: readonly Loader[];
}

/** Claude Code alone does without a description. */
export const NEED_DESCRIPTION: readonly Loader[] = ["codex", "gemini", "claude-api", "spec"];

/** Gemini CLI reads the folders that Codex does, and its own. `spec` stands for every client. */
function loadersOf({ project, folder, layoutHosts }: Skill): readonly Loader[] {
  const isGeminis =
    project.config.hosts?.includes("spec") ??
    (layoutHosts.includes("codex") || /[\\/]\.gemini[\\/]/.test(folder));
  return isGeminis ? [...layoutHosts, "gemini"] : layoutHosts;
}

export const isForClaudeCodeAlone = (skill: Skill): boolean =>
  loadersOf(skill).every((host) => host === "claude-code");

export function reportOf({ harms, ...report }: Fault, skill: Skill): Report {
  if (!harms) return report;
  const isHarmed = loadersOf(skill).some((host) => harms.includes(host));
  return { ...report, severity: isHarmed ? "error" : "warning" };
}
