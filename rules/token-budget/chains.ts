/** Skills that are used in one conversation, and so share what Claude Code keeps after compaction. */
import type { LintedProject, Location } from "../../src/engine/rule.js";
import { nameOf } from "../../src/project/discovery.js";
import { HOST_LIMITS, tokensOf } from "../../src/project/hosts.js";

interface Chain {
  readonly name: string;
  readonly at: Location;
  /** In the chain's order, each with the estimated tokens that are kept of it. */
  readonly members: readonly { readonly name: string; readonly tokens: number }[];
}

/** The chains that hold a selected skill. All their skills are measured, selected or not. */
export function* chainsOf(linted: LintedProject): Generator<Chain> {
  const { chains } = linted.project.config;
  if (!chains) return;
  const selected = new Set(linted.selection.skills.map(nameOf));
  const measure = (name: string): number => {
    const documents = linted.skillsAndFixtures.flatMap((ref) =>
      nameOf(ref) === name ? (linted.open(ref).main ?? []) : [],
    );
    return Math.min(HOST_LIMITS.claudeTokens, Math.max(0, ...documents.map(tokensOf)));
  };
  for (const [name, { value, at }] of chains) {
    const names = [...new Set(value.map((member) => member.value))];
    const couldBeOver = names.length * HOST_LIMITS.claudeTokens > HOST_LIMITS.claudeTokensInAll;
    if (couldBeOver && names.some((each) => selected.has(each)))
      yield { name, at, members: names.map((each) => ({ name: each, tokens: measure(each) })) };
  }
}
