/** Drafts the pins that a skill lacks. */
import { addToFile } from "../config/add.js";
import { applyEdits } from "../config/edit.js";
import { Commented, type Keys } from "../config/print.js";
import type { Document } from "../document/document.js";
import { HOST_LIMITS, tokensOf } from "../project/hosts.js";
import type { Skill } from "../project/skill.js";
import type { Location } from "../text/source.js";
import type { FileCoverage } from "./coverage.js";
import { draftsFor } from "./drafts.js";
import { pinsSource } from "./pins-source.js";

export interface InitPlan {
  readonly path: string;
  readonly text: string;
  readonly pins: number;
  readonly budget: boolean;
  /** Guard sentences that no phrase can quote. */
  readonly skipped: readonly Location[];
}

function budgetFor({ budget, project, pinsFile }: Skill, main: Document): Keys | undefined {
  if (pinsFile?.value?.budget || budget.max_bytes !== undefined || budget.max_tokens !== undefined)
    return undefined;
  const maxBytes = Math.min(HOST_LIMITS.codexBytes, project.config.policy?.max_bytes ?? Infinity);
  if (project.hosts.includes("codex"))
    return main.size() <= maxBytes ? { max_bytes: maxBytes } : undefined;
  return project.hosts.includes("claude-code") && tokensOf(main) <= HOST_LIMITS.claudeTokens
    ? { max_tokens: HOST_LIMITS.claudeTokens }
    : undefined;
}

export function planInit(skill: Skill, main: Document, files: readonly FileCoverage[]): InitPlan {
  const source = pinsSource(skill);
  const drafted = files.map((file) => draftsFor(skill, file));
  const drafts = drafted.flatMap((each) => each.drafts);
  const budget = budgetFor(skill, main);
  const edits = addToFile(source, skill.pinsFile?.value?.origin.node, {
    budget,
    required_phrases: drafts.map(({ heading, entry }) => new Commented(heading, entry)),
  });
  return {
    path: source.path,
    text: applyEdits(source, edits),
    pins: drafts.length,
    budget: budget !== undefined,
    skipped: drafted.flatMap((each) => each.skipped),
  };
}
