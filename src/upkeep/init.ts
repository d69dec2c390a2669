/** Drafts the pins that a skill lacks. */
import { addToFile } from "../config/add.js";
import { applyEdits } from "../config/edit.js";
import { Commented, type Keys } from "../config/print.js";
import type { Document } from "../document/document.js";
import { comparisonOf } from "../follow/comparison.js";
import { isGuard } from "../passages/guard.js";
import { MAIN_FILE } from "../pins/load.js";
import { resolveScopes } from "../pins/scope.js";
import { findSections } from "../pins/section-name.js";
import { HOST_LIMITS } from "../project/hosts.js";
import type { Skill } from "../project/skill.js";
import { passagesIn, type Passage } from "../passages/passages.js";
import type { Location } from "../text/source.js";
import { isPinned, type FileCoverage } from "./coverage.js";
import { draftsFor, PLACEHOLDERS, type Draft } from "./drafts.js";
import { pinsSource } from "./pins-source.js";
import { proseScopes, type ProseScopes } from "./scopes.js";

export interface InitPlan {
  readonly path: string;
  readonly text: string;
  readonly pins: number;
  readonly budget: boolean;
  /** Guard sentences that no phrase can quote. */
  readonly skipped: readonly Location[];
  /** The `validation_prose` scopes that are left out, since they would fail. */
  readonly failing: ProseScopes["failing"];
}

function budgetFor(skill: Skill, main: Document): Keys | undefined {
  const { budget, project, pinsFile } = skill;
  if (pinsFile?.value?.budget || budget.max_bytes !== undefined || budget.max_tokens !== undefined)
    return undefined;
  if (!skill.cuttingHosts.includes("codex")) return undefined;
  const maxBytes = Math.min(HOST_LIMITS.codexBytes, project.config.policy?.max_bytes ?? Infinity);
  return main.size() <= maxBytes ? { max_bytes: maxBytes } : undefined;
}

interface Scopes extends Pick<ProseScopes, "failing"> {
  readonly entries: readonly Keys[];
}

/** With a base, only those whose section it did not have. */
function scopesFor(skill: Skill, { file, document }: FileCoverage, base?: Skill): Scopes {
  const declared = skill.pins
    .filter(({ kind }) => kind === "prose")
    .flatMap((pin) => resolveScopes(pin, skill, "body").scopes)
    .flatMap((scope) => (scope.document === document ? scope.spans : []));
  function isNew(scope: { section?: string; in?: string }): boolean {
    if (!base) return true;
    if (scope.section === undefined) return !base.has(file);
    return findSections(document, scope.section)
      .flatMap(({ heading }) => passagesIn(document, heading))
      .every((heading) => comparisonOf(base, skill).sourcesOf(heading).length === 0);
  }
  const { entries, failing } = proseScopes(document, declared);
  const keys = {
    file: file === MAIN_FILE ? undefined : file,
    why: skill.project.config.policy?.require_why ? `${PLACEHOLDERS.scope}.` : undefined,
  };
  return {
    entries: entries.filter(isNew).map((entry) => ({ ...entry, ...keys })),
    failing: failing.filter(isNew),
  };
}

function planFor(
  skill: Skill,
  files: readonly FileCoverage[],
  budget?: Keys,
  scopes: readonly Scopes[] = [],
): InitPlan {
  const source = pinsSource(skill);
  const drafted = files.map((file) => draftsFor(skill, file));
  const drafts = drafted.flatMap((each) => each.drafts);
  const among = (name: Draft["list"]): Draft[] => drafts.filter(({ list }) => list === name);
  const prose = scopes.flatMap(({ entries }) => entries);
  const edits = addToFile(source, skill.pinsFile?.value?.origin.node, {
    budget,
    required_sections: among("required_sections").map(({ entry }) => entry),
    required_phrases: among("required_phrases").map(
      ({ heading, entry }) => new Commented(heading, entry),
    ),
    validation_prose: prose,
  });
  return {
    path: source.path,
    text: applyEdits(source, edits),
    pins: drafts.length + prose.length,
    budget: budget !== undefined,
    skipped: drafted.flatMap((each) => each.skipped),
    failing: scopes.flatMap(({ failing }) => failing),
  };
}

/** @param base The skill as it was. What it had already is left out, so that a deleted entry stays deleted. */
export function planInit(
  skill: Skill,
  main: Document,
  files: readonly FileCoverage[],
  base?: Skill,
): InitPlan {
  const isNew = (guard: Passage): boolean =>
    !base || !comparisonOf(base, skill).sourcesOf(guard).some(isGuard);
  return planFor(
    skill,
    files.map((file) => ({ ...file, unpinned: file.unpinned.filter(isNew) })),
    base ? undefined : budgetFor(skill, main),
    files.map((file) => scopesFor(skill, file, base)),
  );
}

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
