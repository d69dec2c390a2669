/** Works out all that `update` would do to a skill. Nothing is written. */
import type { Drift } from "../project/shared-blocks.js";
import type { Skill } from "../project/skill.js";
import type { Source } from "../text/source.js";
import { followSteps, type Consent } from "./follow.js";
import { planRefresh, type Refresh } from "./refresh.js";
import { regroup, type Regrouped } from "./regroup.js";
import { renameSteps } from "./renames.js";
import { failingEntries, isMade, leave, takeSteps, UNSAFE, type Step } from "./step.js";

export interface Choices extends Consent {
  /** Entries, by index. */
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

/** @param before Gives the skill at HEAD, if git has it. It is asked only when there is work to do. */
export function planUpdate(
  original: Skill,
  before: () => Skill | undefined,
  choices: Choices,
): UpdatePlan {
  // Blocks come first, since a refreshed copy may bring a pinned phrase back.
  const { refreshes, texts } = planRefresh(original, choices.mayOverwrite);
  const refreshed =
    texts.size === 0
      ? original
      : original.edited([...texts].map(([source, text]) => [source.path, text]));

  const old = failingEntries(refreshed).length > 0 ? before() : undefined;
  const renames = old ? renameSteps(refreshed, old) : [];
  const wanted = renames.filter(({ index }) => !choices.retired.has(index));
  const renamed = takeSteps(refreshed, wanted, { mends: false });

  const barred = renamed.steps.filter((step) => !isMade(step)).map(({ index }) => index);
  const moves = followSteps(renamed.skill, old, choices, new Set([...choices.retired, ...barred]));
  const followed = takeSteps(renamed.skill, moves, { mends: true });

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
    steps: [...renamed.steps, ...steps].sort((a, b) => a.index - b.index),
    retired,
    texts,
  };
}

/** What `update` would write for one entry alone, if that makes it hold. It takes no rewording. */
export function planRepoint(
  skill: Skill,
  before: Skill | undefined,
  index: number,
): { path: string; text: string; message: string } | undefined {
  const renames = before ? renameSteps(skill, before).filter((step) => step.index === index) : [];
  const renamed = takeSteps(skill, renames, { mends: false });
  if (!renamed.steps.every(isMade)) return undefined;

  const others = new Set([...skill.pins.keys()].filter((each) => each !== index));
  const consent = { accepted: new Set<number>() };
  const moves = followSteps(renamed.skill, before, consent, others);
  const followed = takeSteps(renamed.skill, moves, { mends: true });
  const { skill: updated, indexes, steps } = finish(followed.skill, followed.steps, new Set());

  const source = updated.pinsFile?.source;
  if (!source || updated.results[indexes.indexOf(index)]?.failures.length !== 0) return undefined;
  const message = [...renamed.steps, ...steps].map((step) => step.message).join(", and ");
  return { path: source.path, text: source.saved, message };
}
