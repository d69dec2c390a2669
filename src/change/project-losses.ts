/** What a change took away from a skillpin.yaml. */
import { join } from "#path";
import type { Report, RuleInfo } from "../engine/rule.js";
import { figure } from "../text/messages.js";
import { Source, type Location } from "../text/source.js";
import type { ProjectChange } from "./change.js";
import { copyLosses } from "./copy-losses.js";
import { inheritedLosses } from "./inherited-losses.js";
import { levelLoss, raisedLimit } from "./limit-losses.js";
import { topOf, weakened } from "./weakening.js";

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
  yield* inheritedLosses(change, rules, at);
  yield* copyLosses(change, at("identical"));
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
