/** Works out all that `update` or `accept --base` would do to a skill or a document. Nothing is written. */
import type { Pin } from "../pins/schema.js";
import type { Drift } from "../project/shared-blocks.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Source } from "../text/source.js";
import { heldBefore, lastStep, mergedSteps } from "./conclude.js";
import { followStep, type Wanted } from "./follow.js";
import { declaringText, sourceOf, type Pinned } from "./pinned.js";
import { planRefresh, type Refresh } from "./refresh.js";
import { regroup, type Regrouped } from "./regroup.js";
import { renameStep, withoutTwins } from "./renames.js";
import { failingEntries, isMade, keep, takeSteps, UNSAFE, type Step } from "./step.js";

export interface Choices {
  /** The entries whose rewording is taken, by index. */
  readonly accepted: ReadonlySet<number>;
  /** The entries to remove, by index. */
  readonly retired: ReadonlySet<number>;
  /** Whether a copy of a shared block may lose its text. */
  readonly mayOverwrite: (drift: Drift) => boolean;
}

export interface UpdatePlan {
  readonly original: Pinned;
  /** With every change but the retirements and the moves out of an `all_of`, so its pins have the original's indexes. */
  readonly followed: Pinned;
  readonly updated: Pinned;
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
  skill: Pinned,
  steps: readonly Step[],
  retired: ReadonlySet<number>,
): Regrouped & Pick<UpdatePlan, "steps" | "retired"> {
  const moves = new Map(steps.flatMap(({ index, move }) => (move ? [[index, move] as const] : [])));
  const added = new Map(
    steps
      .filter((step) => isMade(step) || step.retires)
      .map((step) => [step.index, step.added ?? []]),
  );
  const whole = regroup(skill, moves, retired, added);
  if (whole) return { ...whole, steps, retired };
  const unmoved = steps.map((step) => (step.move ? keep(step.index, UNSAFE) : step));
  const pruned = regroup(skill, new Map(), retired);
  if (pruned) return { ...pruned, steps: unmoved, retired };
  const stuck = [...retired].map((index) => keep(index, UNSAFE));
  const others = unmoved.filter(({ retires }) => !retires);
  return {
    skill,
    indexes: [...skill.pins.keys()],
    steps: [...others, ...stuck],
    retired: new Set(),
  };
}

/** Follows the renames first, since an entry may need nothing else, and then the words. */
function followAll(
  skill: Pinned,
  base: Subject | undefined,
  isWanted: (index: number) => boolean,
  accepted: ReadonlySet<number>,
  isMeant = false,
): { skill: Pinned; renames: Step[]; steps: Step[] } {
  const wantedOf = (subject: Pinned): Wanted[] =>
    failingEntries(subject).map((entry) => ({
      ...entry,
      isAccepted: accepted.has(entry.index),
      isMeant,
    }));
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

function planOf(
  original: Pinned,
  followed: ReturnType<typeof followAll>,
  toRetire: ReadonlySet<number>,
  { refreshes, texts }: ReturnType<typeof planRefresh> = { refreshes: [], texts: new Map() },
): UpdatePlan {
  const {
    skill: updated,
    indexes,
    steps,
    retired,
  } = finish(followed.skill, followed.steps, toRetire);
  const [was, now] = [sourceOf(original), declaringText(updated)];
  if (was && now !== undefined && was.saved !== now) texts.set(was, now);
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

/** @param baseOf Gives the subject before the change, if that is known. It is asked only when there is work to do. */
export function planUpdate(
  original: Pinned,
  baseOf: () => Subject | undefined,
  choices: Choices,
): UpdatePlan {
  // Blocks come first, since a refreshed copy may bring a pinned phrase back.
  const refresh =
    original instanceof Skill ? planRefresh(original, choices.mayOverwrite) : undefined;
  const texts = [...(refresh?.texts ?? [])].map(([{ path }, text]) => [path, text] as const);
  const refreshed =
    original instanceof Skill && texts.length > 0 ? original.edited(texts) : original;

  const base = failingEntries(refreshed).length > 0 ? baseOf() : undefined;
  const isWanted = (index: number): boolean => !choices.retired.has(index);
  const followed = followAll(refreshed, base, isWanted, choices.accepted);
  return planOf(original, followed, choices.retired, refresh);
}

/** Each pin that held in `base` and fails now follows the change, or is retired, or is left. */
export function planSettlement(
  original: Pinned,
  base: Subject,
  isAsked: (pin: Pin) => boolean,
): UpdatePlan {
  const isBroken = (pin: Pin): boolean => isAsked(pin) && heldBefore(pin, original, base);
  const broken = new Set(
    failingEntries(original).flatMap(({ pin, index }) => (isBroken(pin) ? index : [])),
  );
  const { skill, ...first } = followAll(original, base, (index) => broken.has(index), broken, true);
  const isDone = (index: number): boolean =>
    first.steps.some((step) => step.index === index && isMade(step));
  const last = failingEntries(skill)
    .filter(({ index }) => broken.has(index) && !isDone(index))
    .flatMap((entry) => {
      const left = [...first.renames, ...first.steps].find(
        (step) => step.index === entry.index && !isMade(step),
      );
      return lastStep(entry, left, skill, base) ?? [];
    });
  const made = first.steps.filter(isMade);
  last.push(...mergedSteps(skill, made));
  const retired = new Set(last.flatMap(({ index, retires }) => (retires ? index : [])));
  const renames = first.renames.filter((step) => isMade(step) && !retired.has(step.index));
  return planOf(original, { skill, renames, steps: [...made, ...last] }, retired);
}

/** What `update` would write for one entry alone, if that makes it hold or retires it. */
export function planEntry(
  skill: Pinned,
  base: Subject | undefined,
  index: number,
  choice: "repoint" | "accept" | "retire",
): { path: string; text: string; message: string } | undefined {
  const only = (when: typeof choice): Set<number> => new Set(choice === when ? [index] : []);
  const isWanted = (each: number): boolean => each === index && choice !== "retire";
  const followed = followAll(skill, base, isWanted, only("accept"));
  const { updated, indexes, steps, retired, texts } = planOf(skill, followed, only("retire"));
  const holds = updated.results[indexes.indexOf(index)]?.failures.length === 0;
  const [written] = texts;
  if (!written || !(holds || retired.has(index))) return undefined;
  const message = steps.map((step) => step.message).join(", and ");
  return { path: written[0].path, text: written[1], message };
}
