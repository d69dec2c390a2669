/** Works out all that `update` would do to a skill. Nothing is written. */
import type { Skill } from "../project/skill.js";
import type { Source } from "../text/source.js";
import { followSteps, type Consent } from "./follow.js";
import { planRefresh, type Refresh } from "./refresh.js";
import { renameSteps } from "./renames.js";
import { withoutEntries } from "./retire.js";
import { failingEntries, isMade, leave, takeSteps, UNSAFE, type Step } from "./step.js";

export interface Choices extends Consent {
  /** Entries, by index. */
  readonly retired: ReadonlySet<number>;
}

export interface UpdatePlan {
  readonly original: Skill;
  /** With every change but the retirements, so its pins have the original's indexes. */
  readonly followed: Skill;
  readonly updated: Skill;
  readonly refreshes: readonly Refresh[];
  readonly steps: readonly Step[];
  readonly retired: ReadonlySet<number>;
  /** The new text of each file that changes. */
  readonly texts: ReadonlyMap<Source, string>;
}

/** @param before Gives the skill at HEAD, if git has it. It is asked only when there is work to do. */
export function planUpdate(
  original: Skill,
  before: () => Skill | undefined,
  choices: Choices,
): UpdatePlan {
  // Blocks come first, since a refreshed copy may bring a pinned phrase back.
  const { refreshes, texts } = planRefresh(original, before);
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

  const pruned = withoutEntries(followed.skill, choices.retired);
  const stuck = pruned ? [] : [...choices.retired].map((index) => leave(index, UNSAFE));
  const updated = pruned ?? followed.skill;
  const [was, now] = [original.pinsFile?.source, updated.pinsFile?.source];
  if (was && now && was.saved !== now.saved) texts.set(was, now.saved);
  return {
    original,
    followed: followed.skill,
    updated,
    refreshes,
    steps: [...renamed.steps, ...followed.steps, ...stuck].sort((a, b) => a.index - b.index),
    retired: pruned ? choices.retired : new Set(),
    texts,
  };
}
