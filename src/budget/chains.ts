/** Skills that are used in one conversation, and so share what Claude Code keeps after compaction. */
import { nameOf, skillsAndFixturesOf } from "../project/discovery.js";
import { HOST_LIMITS, tokensOf } from "../project/hosts.js";
import { projectsOf, type Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";
import type { Location } from "../text/source.js";

export interface Chain {
  readonly name: string;
  readonly at: Location;
  /** In the chain's order, each with the estimated tokens that are kept of it. */
  readonly members: readonly { readonly name: string; readonly tokens: number }[];
}

/** The chains that hold a selected skill. All their skills are measured, selected or not. */
export function* chainsOf(selection: Selection, workspace: Workspace): Generator<Chain> {
  const selected = new Set(selection.skills.map(nameOf));
  for (const project of projectsOf(selection, workspace)) {
    const measure = (name: string): number => {
      const documents = skillsAndFixturesOf(workspace, project).flatMap((ref) =>
        nameOf(ref) === name ? (new Skill(workspace, ref).main ?? []) : [],
      );
      return Math.min(HOST_LIMITS.claudeTokens, Math.max(0, ...documents.map(tokensOf)));
    };
    for (const [name, { value, at }] of project.config.chains ?? []) {
      const names = [...new Set(value.map((member) => member.value))];
      const couldBeOver = names.length * HOST_LIMITS.claudeTokens > HOST_LIMITS.claudeTokensInAll;
      if (couldBeOver && names.some((each) => selected.has(each)))
        yield { name, at, members: names.map((each) => ({ name: each, tokens: measure(each) })) };
    }
  }
}
