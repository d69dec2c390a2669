/** What a change took away from a skill's pins file, or from a skillpin.yaml. */
import { join } from "node:path";
import { isLower, type Level, type RuleId } from "../config/rule-ids.js";
import { contentOf } from "../engine/fingerprint.js";
import type { Report, RuleInfo } from "../engine/rule.js";
import { describePin } from "../pins/describe.js";
import { kindOf } from "../pins/kinds/index.js";
import { phrasesOf } from "../pins/needle.js";
import type { Budget, Pin } from "../pins/schema.js";
import { HOST_LIMITS } from "../project/hosts.js";
import { figure, listOf, plural } from "../text/messages.js";
import { Source, type Location } from "../text/source.js";
import type { ProjectChange, SkillChange } from "./change.js";
import { loosenings, type Setting } from "./loosening.js";

const HELP =
  "Restore it. If this is meant, approve it with `skillpin accept --base REF --reason TEXT`, so that a reviewer can agree.";

/** @param about What was lost, and what took its place, so that approving it approves no greater loss. */
const weakened = (at: Location, message: string, about: string): Report => ({
  at,
  message,
  about,
  help: HELP,
});
const topOf = (source: Source): Location => source.at(source.line(1));

function quotedBy(pin: Pin): readonly string[] {
  if ("sentence" in pin && pin.sentence !== undefined) return [pin.sentence];
  return "phrase" in pin ? phrasesOf(pin) : [];
}

function* pinLosses(
  before: readonly Pin[],
  after: readonly Pin[],
  fallback: Location,
  setting: Setting,
): Generator<Report> {
  const moving = { ...setting, allowsMoves: true };
  const keeps = (was: Pin, now: Pin, how: Setting): boolean => {
    const found = now.kind === was.kind && loosenings(was, now, how);
    return found && found.own.length === 0 && found.all.length === 0;
  };
  // An entry that was there already, or has taken one pin's place, cannot also be where another moved to.
  const taken = new Set<Pin>();
  const isNew = (now: Pin): boolean =>
    !taken.has(now) && !before.some((was) => keeps(was, now, setting));
  const isKept = (was: Pin): boolean => {
    if (after.some((now) => keeps(was, now, setting))) return true;
    const moved = after.find((now) => keeps(was, now, moving) && isNew(now));
    return moved !== undefined && Boolean(taken.add(moved));
  };
  for (const was of before) {
    const parts = kindOf(was).split?.(was) ?? [was];
    if (parts.every(isKept)) continue;
    const overlaps = (now: Pin): boolean =>
      quotedBy(was).some((a) => quotedBy(now).some((b) => a.includes(b) || b.includes(a)));
    const kin = after.filter((now) => now.kind === was.kind);
    const successor =
      kin.find((now) => was.id !== undefined && now.id === was.id) ??
      kin.find(
        (now) =>
          (loosenings(was, now, moving).own.length === 0 ||
            overlaps(now) ||
            now.origin.path === was.origin.path) &&
          isNew(now),
      );
    const report = successor
      ? weakened(
          successor.origin.at,
          `The pin on ${describePin(was)} was loosened: it ${listOf(loosenings(was, successor, setting).all)}.`,
          `${contentOf(was)} → ${contentOf(successor)}`,
        )
      : weakened(fallback, `The pin on ${describePin(was)} was removed.`, contentOf(was));
    yield { ...report, id: was.id, why: was.why };
  }
}

function* raisedLimit(
  name: string,
  was: number | undefined,
  now: number | undefined,
  at: Location,
): Generator<Report> {
  if (was === undefined || (now ?? Infinity) <= was) return;
  yield weakened(
    at,
    now === undefined
      ? `\`${name}\`, which was ${figure(was)}, was removed.`
      : `\`${name}\` was raised from ${figure(was)} to ${figure(now)}.`,
    `${name}: ${was} → ${now ?? "none"}`,
  );
}

function* budgetLosses(was: Budget, now: Budget, at: (key: string) => Location): Generator<Report> {
  for (const key of ["max_bytes", "max_tokens"] as const)
    yield* raisedLimit(`budget.${key}`, was[key], now[key], at(key));
  if (
    was.max_bytes !== undefined &&
    now.max_bytes !== undefined &&
    was.measure !== "body" &&
    now.measure === "body"
  ) {
    yield weakened(at("measure"), "The budget no longer counts the frontmatter.", "budget.measure");
  }
  if (was.line_endings !== "as_is" && now.line_endings === "as_is")
    yield weakened(
      at("line_endings"),
      "Line endings no longer count as two bytes.",
      "budget.line_endings",
    );
}

/** A rule whose default depends on the case is lowered by `warning`, and also by going back from `error` to its default. */
function* levelLoss(
  rule: RuleInfo,
  was: Level | undefined,
  now: Level | undefined,
  at: Location,
): Generator<Report> {
  if (
    was !== now &&
    isLower(
      now ?? (rule.severityVaries ? "warning" : rule.severity),
      was ?? (rule.severityVaries ? "error" : rule.severity),
    )
  ) {
    yield weakened(
      at,
      `The rule \`${rule.id}\` was lowered from ${was ?? "its default"} to ${now ?? "its default"}.`,
      `rules.${rule.id}: ${now ?? "default"}`,
    );
  }
}

export function* skillLosses(
  { before, after }: SkillChange,
  rules: readonly RuleInfo[],
): Generator<Report> {
  const own = before.pinsFile?.pins ?? [];
  if (!after) {
    if (before.pinsFile && own.length > 0)
      yield weakened(
        topOf(new Source(before.pinsFile.source.path, "")),
        `The skill \`${before.name}\` was removed, with its ${plural(own.length, "pin")}.`,
        "the whole skill",
      );
    return;
  }
  // A pins file that cannot be read has an error of its own.
  if (
    (after.pinsFile && !after.pinsFile.value) ||
    before.pinsFile?.source.text === after.pinsFile?.source.text
  )
    return;
  const [was, now] = [before.pinsFile?.value, after.pinsFile?.value];
  const top = topOf(after.pinsFile?.source ?? after.main ?? new Source(after.mainPath, ""));
  yield* pinLosses(own, after.pins, top, { before, after, level: (rule) => after.level(rule) });
  // Both sides get today's defaults, so that a change to those is reported once, in skillpin.yaml.
  const [oldBudget, oldLevel] = [
    { ...after.project.config.defaults?.budget, ...was?.budget },
    (id: RuleId): Level | undefined => was?.rules?.get(id)?.value ?? after.project.level(id),
  ];
  const cut = HOST_LIMITS.codexBytes;
  const isCut = after.project.hosts.includes("codex") && (after.main?.size() ?? 0) > cut;
  const budgetKey = (key: string): Location => now?.budget?.origin.keys[key] ?? top;
  if (isCut && oldBudget.max_bytes === undefined && (now?.budget?.max_bytes ?? 0) > cut) {
    yield weakened(
      budgetKey("max_bytes"),
      `This budget silences the warning at Codex's cut of ${figure(cut)} bytes.`,
      `budget.max_bytes: ${now?.budget?.max_bytes}`,
    );
  }
  yield* budgetLosses(oldBudget, after.budget, budgetKey);
  for (const rule of rules)
    yield* levelLoss(
      rule,
      oldLevel(rule.id),
      after.level(rule.id),
      now?.rules?.get(rule.id)?.at ?? top,
    );
}

function* exceptionLosses(
  { before, after, renamed }: ProjectChange,
  at: (key: string) => Location,
): Generator<Report> {
  const [was, now] = [before.config, after.config];
  const globs = (list: typeof was.exclude): string[] => (list ?? []).map(({ value }) => value);
  for (const { value, at: place } of now.exclude ?? []) {
    if (
      !value.startsWith("!") &&
      (before.root !== after.root || !globs(was.exclude).includes(value))
    )
      yield weakened(place, `\`${value}\` is now excluded.`, `exclude: ${value}`);
  }
  for (const glob of globs(was.exclude)) {
    if (glob.startsWith("!") && now.exclude?.length && !globs(now.exclude).includes(glob))
      yield weakened(
        at("exclude"),
        `\`${glob.slice(1)}\` is no longer kept from being excluded.`,
        `exclude: ${glob}`,
      );
  }
  const allowed = new Map(
    [...(was.over_budget ?? [])].map(([name, { value }]) => [renamed.get(name) ?? name, value]),
  );
  for (const [name, { value, at: place }] of now.over_budget ?? []) {
    const old = allowed.get(name);
    if (old === undefined)
      yield weakened(
        place,
        `\`${name}\` was added to \`over_budget\`.`,
        `over_budget.${name}: ${value}`,
      );
    else if (old !== "any" && (value === "any" || value > old))
      yield weakened(
        place,
        `The allowance of \`${name}\` was raised from ${figure(old)} to ${value === "any" ? value : figure(value)}.`,
        `over_budget.${name}: ${value}`,
      );
  }
  const chains = [...(now.chains?.values() ?? [])].map(({ value }) =>
    value.map((member) => member.value),
  );
  for (const [name, { value }] of was.chains ?? []) {
    const members = value.flatMap((member) =>
      renamed.has(member.value) ? (renamed.get(member.value) ?? []) : member.value,
    );
    if (
      members.length > 0 &&
      !chains.some((chain) => members.every((member) => chain.includes(member)))
    ) {
      yield weakened(
        now.chains?.get(name)?.at ?? at("chains"),
        `The chain \`${name}\` ${now.chains?.has(name) ? "has lost a skill" : "was removed"}.`,
        `chains.${name}: ${
          now.chains
            ?.get(name)
            ?.value.map((member) => member.value)
            .join(", ") ?? "none"
        }`,
      );
    }
  }
}

export function* projectLosses(
  change: ProjectChange,
  rules: readonly RuleInfo[],
): Generator<Report> {
  const { before, after } = change;
  const [was, now] = [before.config, after.config];
  const top = topOf(
    now.origin?.at.source ?? new Source(before.configPath ?? join(after.root, "skillpin.yaml"), ""),
  );
  const at = (key: string): Location => now.origin?.keys[key] ?? top;
  yield* pinLosses(before.defaultPins, after.defaultPins, at("defaults"), {
    level: (rule) => after.level(rule),
  });
  yield* budgetLosses(
    was.defaults?.budget ?? {},
    now.defaults?.budget ?? {},
    (key) => now.defaults?.budget?.origin.keys[key] ?? at("defaults"),
  );
  for (const rule of rules)
    yield* levelLoss(
      rule,
      before.level(rule.id),
      after.level(rule.id),
      (now.defaults?.rules?.get(rule.id) ?? now.rules?.get(rule.id))?.at ?? top,
    );
  for (const key of ["max_bytes", "max_listing_chars"] as const) {
    const place = now.policy?.origin.keys[key] ?? at("policy");
    yield* raisedLimit(`policy.${key}`, was.policy?.[key], now.policy?.[key], place);
  }
  for (const key of ["require_invariants", "require_why"] as const) {
    if (was.policy?.[key] && !now.policy?.[key])
      yield weakened(at("policy"), `\`policy.${key}\` was turned off.`, `policy.${key}`);
  }
  for (const host of before.hosts)
    if (!after.hosts.includes(host))
      yield weakened(
        at("hosts"),
        `The host \`${host}\` was removed, and its limits with it.`,
        `hosts: ${host}`,
      );
  for (const name of before.sharedBlocks)
    if (!after.sharedBlocks.includes(name))
      yield weakened(
        at("shared_blocks"),
        `The shared block \`${name}\` is no longer checked.`,
        `shared_blocks.${name}`,
      );
  yield* exceptionLosses(change, at);
}
