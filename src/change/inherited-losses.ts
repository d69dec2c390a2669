/**
 * What a change took away from `defaults` and `overrides`. It is judged by what each skill is left
 * with, so a pin may move between them and the skill's own file.
 */
import type { Report, RuleInfo } from "../engine/rule.js";
import type { Pin } from "../pins/schema.js";
import type { Override } from "../project/overrides.js";
import type { Skill } from "../project/skill.js";
import { hasBrokenPinsFile } from "../project/subject.js";
import { listOf } from "../text/messages.js";
import type { Location } from "../text/source.js";
import type { ProjectChange, SkillChange } from "./change.js";
import { budgetLosses, limitLosses, type LimitLoss } from "./limit-losses.js";
import { lossesByPin } from "./pin-losses.js";

type Pair = Required<SkillChange>;
type Place = (key: string) => Location;

/** A pins file that cannot be read may hold anything, so only what the skill inherits is compared. */
const demandsOf = (skill: Skill): Pick<Skill, "pins" | "budget" | "level"> =>
  hasBrokenPinsFile(skill) ? skill.inherited : skill;

function pinsLostBy({ before, after }: Pair, fallback: Location): Map<Pin, Report> {
  if (before.inherited.pins.length === 0) return new Map();
  const setting = { before, after, level: after.level.bind(after) };
  return lossesByPin(before.pins, after.pins, fallback, setting);
}

/** One report for each loss, which names the skills that suffer it. */
function* together(losses: readonly { report: Report; skill: Skill }[]): Generator<Report> {
  const groups = new Map<string | undefined, { report: Report; names: Set<string> }>();
  for (const { report, skill } of losses) {
    const group = groups.get(report.about) ?? { report, names: new Set<string>() };
    group.names.add(`\`${skill.name}\``);
    groups.set(report.about, group);
  }
  for (const { report, names } of groups.values()) {
    const sorted = [...names].sort();
    yield {
      ...report,
      message: `For ${listOf(sorted, "and", 5)}: ${report.message}`,
      about: `${report.about} for ${sorted.join(", ")}`,
    };
  }
}

function* inheritedPinLosses(
  { before, after }: ProjectChange,
  pairs: readonly Pair[],
  at: Place,
): Generator<Report> {
  const losses = pairs.map((pair) => ({ pair, lost: pinsLostBy(pair, at("overrides")) }));
  const fromDefaults = lossesByPin(before.defaultPins, after.defaultPins, at("defaults"), {
    level: (rule) => after.level(rule),
  });
  for (const [pin, report] of fromDefaults)
    if (pairs.length === 0 || losses.some(({ lost }) => lost.has(pin))) yield report;
  yield* together(
    losses.flatMap(({ pair, lost }) =>
      pair.before.inherited.overrides
        .flatMap(({ pins }) => pins.flatMap((pin) => lost.get(pin) ?? []))
        .map((report) => ({ report, skill: pair.after })),
    ),
  );
}

/** Where an override sets a limit, by the key of its loss. */
function placeIn(overrides: readonly Override[], key: string): Location | undefined {
  return overrides
    .map(({ entry }) => entry.budget?.origin.keys[key] ?? entry.rules?.get(key)?.at)
    .findLast((place) => place !== undefined);
}

function limitsLostBy({ before, after }: Pair, rules: readonly RuleInfo[], at: Place): LimitLoss[] {
  const place: Place = (key) => placeIn(after.inherited.overrides, key) ?? at("overrides");
  const inherited = limitLosses(before.inherited, after.inherited, rules, place);
  return limitLosses(demandsOf(before), demandsOf(after), rules, place).filter(({ key }) =>
    inherited.some((loss) => loss.key === key),
  );
}

function* inheritedLimitLosses(
  { before, after }: ProjectChange,
  pairs: readonly Pair[],
  rules: readonly RuleInfo[],
  at: Place,
): Generator<Report> {
  const losses = pairs.flatMap((pair) =>
    limitsLostBy(pair, rules, at).map((report) => ({ report, skill: pair.after, pair })),
  );
  const [was, now] = [before, after].map(({ config }) => config.defaults?.budget);
  const place: Place = (key) => now?.origin.keys[key] ?? at("defaults");
  for (const loss of budgetLosses(was ?? {}, now ?? {}, place))
    if (pairs.length === 0 || losses.some(({ report }) => report.key === loss.key)) yield loss;
  yield* together(
    losses.filter(({ report, pair }) =>
      [pair.before, pair.after].some(({ inherited }) => placeIn(inherited.overrides, report.key)),
    ),
  );
}

/** Whether a skill can inherit something else. A rename is enough to leave an override. */
function mayDiffer({ before, after, renamed }: ProjectChange): boolean {
  const [was, now] = [before, after].map(({ config }) => config.origin?.at.source.text);
  if (before.overrides.length + after.overrides.length === 0)
    return was !== now && (before.config.defaults ?? after.config.defaults) !== undefined;
  return was !== now || before.root !== after.root || renamed.size > 0;
}

export function* inheritedLosses(
  change: ProjectChange,
  rules: readonly RuleInfo[],
  at: Place,
): Generator<Report> {
  if (!mayDiffer(change)) return;
  const pairs = change.skills();
  yield* inheritedPinLosses(change, pairs, at);
  yield* inheritedLimitLosses(change, pairs, rules, at);
}
