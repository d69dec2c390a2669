/** Drafts the pins that a skill lacks. */
import { addToFile } from "../config/add.js";
import { applyEdits } from "../config/edit.js";
import { Commented, type Keys } from "../config/print.js";
import type { Document } from "../document/document.js";
import { HOST_LIMITS } from "../project/hosts.js";
import type { Skill } from "../project/skill.js";
import type { Passage } from "../passages/sentences.js";
import type { Location } from "../text/source.js";
import { isPinned, type FileCoverage } from "./coverage.js";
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

function budgetFor(skill: Skill, main: Document): Keys | undefined {
  const { budget, project, pinsFile } = skill;
  if (pinsFile?.value?.budget || budget.max_bytes !== undefined || budget.max_tokens !== undefined)
    return undefined;
  if (!skill.cuttingHosts.includes("codex")) return undefined;
  const maxBytes = Math.min(HOST_LIMITS.codexBytes, project.config.policy?.max_bytes ?? Infinity);
  return main.size() <= maxBytes ? { max_bytes: maxBytes } : undefined;
}

function planFor(skill: Skill, files: readonly FileCoverage[], budget?: Keys): InitPlan {
  const source = pinsSource(skill);
  const drafted = files.map((file) => draftsFor(skill, file));
  const drafts = drafted.flatMap((each) => each.drafts);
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

export const planInit = (skill: Skill, main: Document, files: readonly FileCoverage[]): InitPlan =>
  planFor(skill, files, budgetFor(skill, main));

const countFailing = ({ results }: Skill): number =>
  results.filter(({ failures }) => failures.length > 0).length;

/** Reads the draft back as `check` would: it must add just its pins, and no failure. */
export function readsBack(skill: Skill, { path, text, pins }: InitPlan): boolean {
  const after = skill.edited([[path, text]]);
  return (
    after.pinsFile?.value !== undefined &&
    after.pins.length === skill.pins.length + pins &&
    countFailing(after) <= countFailing(skill)
  );
}

/** The entries for one sentence, guard or not. Undefined when it is pinned already, or cannot be. */
export function planPin(
  skill: Skill,
  file: string,
  document: Document,
  sentence: Passage,
): InitPlan | undefined {
  if (isPinned(skill, file, document, sentence)) return undefined;
  const plan = planFor(skill, [{ file, document, guards: [sentence], unpinned: [sentence] }]);
  return plan.skipped.length === 0 && readsBack(skill, plan) ? plan : undefined;
}
