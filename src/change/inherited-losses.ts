/**
 * What a change took away from `defaults` and `overrides`. It is judged by what each skill is left
 * with, so a pin may move between them and the skill's own file.
 */
import type { RuleInfo } from "../engine/rule.js";
import type { Skill } from "../project/skill.js";
import { hasBrokenPinsFile } from "../project/subject.js";
import { listOf } from "../text/messages.js";
import type { Location } from "../text/source.js";
import type { ProjectChange, SkillChange } from "./change.js";
import { alsoIn, budgetLosses, limitLosses, type Limits } from "./limit-losses.js";
import { approvalFor, together, type Loss, type Place } from "./weakening.js";
import { pinLosses } from "./pin-losses.js";

type Pair = Required<SkillChange>;

/** A pins file that cannot be read may hold anything, so only what the skill inherits is compared. */
const limitsOf = (skill: Skill): Limits => (hasBrokenPinsFile(skill) ? skill.inherited : skill);

/** Where one of a skill's overrides sets a key of `budget`, or the level of a rule. */
const placeInOverrides = ({ inherited }: Skill, key: string): Location | undefined =>
  inherited.overrides
    .map(({ entry }) => entry.budget?.origin.keys[key] ?? entry.rules?.get(key)?.at)
    .findLast((place) => place !== undefined);

function isOfOverride({ of }: Loss, { before, after }: Pair): boolean {
  if (typeof of !== "string")
    return before.inherited.overrides.some(({ pins }) => pins.includes(of));
  const key = of.slice(of.indexOf(".") + 1);
  return [before, after].some((skill) => placeInOverrides(skill, key));
}

function lossesOf(pair: Pair, rules: readonly RuleInfo[], fallback: Location): Loss[] {
  const { before, after } = pair;
  const at: Place = (key) => placeInOverrides(after, key) ?? fallback;
  return [
    ...(before.inherited.pins.length > 0 ? pinLosses(before.pins, after, fallback, pair) : []),
    ...alsoIn(
      limitLosses(limitsOf(before), limitsOf(after), rules, at),
      limitLosses(before.inherited, after.inherited, rules, at),
    ),
  ];
}

function defaultLosses({ before, after }: ProjectChange, fallback: Location): Loss[] {
  const [was, now] = [before, after].map(({ config }) => config.defaults?.budget);
  const level: Limits["level"] = (rule) => after.level(rule);
  return [
    ...pinLosses(before.defaultPins, { pins: after.defaultPins, level }, fallback),
    ...budgetLosses(was ?? {}, now ?? {}, (key) => now?.origin.keys[key] ?? fallback),
  ];
}

/** Whether a skill can inherit something else. A rename is enough to leave an override. */
function mayDiffer({ before, after, renamed }: ProjectChange): boolean {
  const [was, now] = [before, after].map(({ layers }) => layers.map(({ text }) => text).join("\0"));
  if (before.overrides.length + after.overrides.length === 0)
    return was !== now && (before.config.defaults ?? after.config.defaults) !== undefined;
  return was !== now || before.root !== after.root || renamed.size > 0;
}

export function* inheritedLosses(
  change: ProjectChange,
  rules: readonly RuleInfo[],
  at: Place,
): Generator<Loss> {
  if (!mayDiffer(change)) return;
  const pairs = change.skills();
  const felt = pairs.flatMap((pair) =>
    lossesOf(pair, rules, at("overrides")).map((loss) => ({
      loss,
      pair,
      name: `\`${pair.after.name}\``,
    })),
  );
  const ofDefaults = defaultLosses(change, at("defaults"));
  yield* pairs.length === 0
    ? ofDefaults
    : alsoIn(
        ofDefaults,
        felt.map(({ loss }) => loss),
      );
  const ofOverrides = felt.filter(({ loss, pair }) => isOfOverride(loss, pair));
  for (const { loss, names } of together(ofOverrides, ({ about }) => about)) {
    const sorted = names.toSorted();
    yield {
      ...loss,
      message: `For ${listOf(sorted, "and", 5)}: ${loss.message}`,
      about: `${loss.about} for ${sorted.join(", ")}`,
      approval: approvalFor(loss, names),
    };
  }
}
