/** Works out all that `update` would do to a skill. Nothing is written. */
import type { Drift } from "../project/shared-blocks.js";
import type { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Source } from "../text/source.js";
import { followStep, type Wanted } from "./follow.js";
import { planRefresh, type Refresh } from "./refresh.js";
import { regroup, type Regrouped } from "./regroup.js";
import { renameStep, withoutTwins } from "./renames.js";
import { failingEntries, isMade, leave, takeSteps, UNSAFE, type Step } from "./step.js";

export interface Choices {
  /** The entries whose rewording is taken, by index. */
  readonly accepted: ReadonlySet<number>;
  /** The entries to remove, by index. */
  readonly retired: ReadonlySet<number>;
  /** Whether a copy of a shared block may lose its text. */
  readonly mayOverwrite: (drift: Drift) => boolean;
}

export interface UpdatePlan {
  readonly original: Skill;
  /** With every change but the retirements and the moves out of an `all_of`, so its pins have the original's indexes. */
  readonly followed: Skill;
  readonly updated: Skill;
  /** For each pin of `updated`, its index in the original. */
  readonly indexes: readonly number[];
  readonly refreshes: readonly Refresh[];
  readonly steps: readonly Step[];
  readonly retired: ReadonlySet<number>;
  /** The new text of each file that changes. */
  readonly texts: ReadonlyMap<Source, string>;
}

/** Makes the changes that alter the pins' indexes, or as many of them as are safe. */
function finish(
  skill: Skill,
  steps: readonly Step[],
  retired: ReadonlySet<number>,
): Regrouped & Pick<UpdatePlan, "steps" | "retired"> {
  const moves = new Map(steps.flatMap(({ index, move }) => (move ? [[index, move] as const] : [])));
  const whole = regroup(skill, moves, retired);
  if (whole) return { ...whole, steps, retired };
  const unmoved = steps.map((step) => (step.move ? leave(step.index, UNSAFE) : step));
  const pruned = regroup(skill, new Map(), retired);
  if (pruned) return { ...pruned, steps: unmoved, retired };
  const stuck = [...retired].map((index) => leave(index, UNSAFE));
  return {
    skill,
    indexes: [...skill.pins.keys()],
    steps: [...unmoved, ...stuck],
    retired: new Set(),
  };
}

/** Follows the renames first, since an entry may need nothing else, and then the words. */
function followAll(
  skill: Skill,
  base: Subject | undefined,
  isWanted: (index: number) => boolean,
  accepted: ReadonlySet<number>,
): { skill: Skill; renames: Step[]; steps: Step[] } {
  const wantedOf = (subject: Skill): Wanted[] =>
    failingEntries(subject).map((entry) => ({ ...entry, isAccepted: accepted.has(entry.index) }));
  const renames = base
    ? withoutTwins(
        wantedOf(skill).flatMap((entry) => renameStep(entry, skill, base) ?? []),
        skill,
        base,
      )
    : [];
  const renamed = takeSteps(
    skill,
    renames.filter(({ index }) => isWanted(index)),
    { mends: false },
  );
  const barred = new Set(renamed.steps.filter((step) => !isMade(step)).map(({ index }) => index));
  const steps = wantedOf(renamed.skill)
    .filter(({ index }) => isWanted(index) && !barred.has(index))
    .flatMap((entry) => followStep(entry, renamed.skill, base) ?? []);
  return { ...takeSteps(renamed.skill, steps, { mends: true }), renames: renamed.steps };
}

/** @param baseOf Gives the skill before the change, if that is known. It is asked only when there is work to do. */
export function planUpdate(
  original: Skill,
  baseOf: () => Subject | undefined,
  choices: Choices,
): UpdatePlan {
  // Blocks come first, since a refreshed copy may bring a pinned phrase back.
  const { refreshes, texts } = planRefresh(original, choices.mayOverwrite);
  const refreshed =
    texts.size === 0
      ? original
      : original.edited([...texts].map(([source, text]) => [source.path, text]));

  const base = failingEntries(refreshed).length > 0 ? baseOf() : undefined;
  const isWanted = (index: number): boolean => !choices.retired.has(index);
  const followed = followAll(refreshed, base, isWanted, choices.accepted);
  const {
    skill: updated,
    indexes,
    steps,
    retired,
  } = finish(followed.skill, followed.steps, choices.retired);
  const [was, now] = [original.pinsFile?.source, updated.pinsFile?.source];
  if (was && now && was.saved !== now.saved) texts.set(was, now.saved);
  return {
    original,
    followed: followed.skill,
    updated,
    refreshes,
    indexes,
    steps: [...followed.renames, ...steps].sort((a, b) => a.index - b.index),
    retired,
    texts,
  };
}

/** What `update` would write for one entry alone, if that makes it hold. It takes no rewording. */
export function planRepoint(
  skill: Skill,
  base: Subject | undefined,
  index: number,
): { path: string; text: string; message: string } | undefined {
  const followed = followAll(skill, base, (each) => each === index, new Set());
  const { skill: updated, indexes, steps } = finish(followed.skill, followed.steps, new Set());

  const source = updated.pinsFile?.source;
  if (!source || updated.results[indexes.indexOf(index)]?.failures.length !== 0) return undefined;
  const message = [...followed.renames, ...steps].map((step) => step.message).join(", and ");
  return { path: source.path, text: source.saved, message };
}
