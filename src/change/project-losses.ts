/** What a change took away from a skillpin.yaml. */
import { join, resolve } from "#path";
import { digest } from "../engine/fingerprint.js";
import type { RuleInfo } from "../engine/rule.js";
import { relativePath } from "../files/files.js";
import { isFileEntry } from "../project/extends.js";
import type { Project } from "../project/project.js";
import { textOrNone } from "../project/reading.js";
import { figure } from "../text/messages.js";
import { Source } from "../text/source.js";
import { carriedPath } from "./carry.js";
import type { ProjectChange } from "./change.js";
import { copyLosses } from "./copy-losses.js";
import { inheritedLosses } from "./inherited-losses.js";
import { limitLosses, raisedLimit } from "./limit-losses.js";
import { lossAt, topOf, type Loss, type Place } from "./weakening.js";

const valuesOf = (list: readonly { value: string }[] = []): string[] =>
  list.map(({ value }) => value);

function* policyLosses({ before, after }: ProjectChange, at: Place): Generator<Loss> {
  const [was, now] = [before.config.policy, after.config.policy];
  for (const key of ["max_bytes", "max_listing_chars"] as const)
    yield* raisedLimit(
      `policy.${key}`,
      was?.[key],
      now?.[key],
      now?.origin.keys[key] ?? at("policy"),
    );
  for (const key of ["require_invariants", "require_why"] as const) {
    const of = `policy.${key}`;
    if (was?.[key] && !now?.[key])
      yield lossAt(at("policy"), `\`${of}\` was turned off.`, {
        of,
        was: true,
        now: false,
        about: of,
      });
  }
}

function* listLosses({ before, after }: ProjectChange, at: Place): Generator<Loss> {
  for (const was of before.hosts.filter((host) => !after.hosts.includes(host))) {
    const message = `The host \`${was}\` was removed, and its limits with it.`;
    yield lossAt(at("hosts"), message, { of: "hosts", was, about: `hosts: ${was}` });
  }
  for (const was of before.sharedBlocks.filter((name) => !after.sharedBlocks.includes(name))) {
    const [of, message] = ["shared_blocks", `The shared block \`${was}\` is no longer checked.`];
    yield lossAt(at(of), message, { of, was, about: `${of}.${was}` });
  }
}

/** A file goes by its path from `root`, so that its entry may move to another layer. */
const pluginsOf = ({ pluginNames }: Project, root: string): string[] =>
  pluginNames.map((name) => (isFileEntry(name) ? relativePath(root, name) : name));

/** Undefined for a package, and for a file that this side does not hold. */
function codeDigest({ files, readableRoots }: Project, path: string): string | undefined {
  const saved = textOrNone(files, path, readableRoots);
  return saved === undefined ? undefined : digest(new Source(path, saved).text).slice(0, 12);
}

function* pluginLosses({ before, after }: ProjectChange, at: Place): Generator<Loss> {
  const kept = pluginsOf(after, after.root);
  for (const name of new Set(pluginsOf(before, after.root))) {
    const [was, now] = [before, after].map((side) => codeDigest(side, resolve(after.root, name)));
    if (!kept.includes(name)) {
      const message = `The plugin \`${name}\` was removed, and its rules with it.`;
      yield lossAt(at("plugins"), message, { of: "plugins", was: name, about: `plugins: ${name}` });
    } else if (was && was !== now) {
      const of = `the code of ${name}`;
      const message = `The code of the plugin \`${name}\` changed, so its rules may ask for less.`;
      yield lossAt(at("plugins"), message, { of, was, now, about: `${of}: ${now ?? "unread"}` });
    }
  }
}

function* unreadLosses({ before }: ProjectChange, at: Place): Generator<Loss> {
  for (const was of new Set(before.unread.map(({ name }) => name))) {
    const of = "extends";
    const message = `The base extends \`${was}\`, which cannot be read, so what it demanded may be lost.`;
    const help = "Install or restore it, so that the two can be compared.";
    yield { ...lossAt(at(of), message, { of, was, about: `${of}: ${was}` }), help };
  }
}

function* exclusionLosses(change: ProjectChange, at: Place): Generator<Loss> {
  const { before, after } = change;
  const of = "exclude";
  const kept = valuesOf(after.config.exclude);
  const old = valuesOf(before.config.exclude).map((glob) =>
    kept.includes(glob) ? glob : carriedPath(glob, change),
  );
  for (const { value: now, at: place } of after.config.exclude ?? []) {
    if (now.startsWith("!") || (before.root === after.root && old.includes(now))) continue;
    yield lossAt(place, `\`${now}\` is now excluded.`, { of, now, about: `${of}: ${now}` });
  }
  for (const was of old) {
    if (!was.startsWith("!") || kept.length === 0 || kept.includes(was)) continue;
    const message = `\`${was.slice(1)}\` is no longer kept from being excluded.`;
    yield lossAt(at(of), message, { of, was, about: `${of}: ${was}` });
  }
}

function* allowanceLosses({ before, after, renamed }: ProjectChange): Generator<Loss> {
  const allowed = new Map(
    Array.from(before.config.over_budget ?? [], ([name, { value }]) => [
      renamed.get(name) ?? name,
      value,
    ]),
  );
  for (const [name, { value: now, at }] of after.config.over_budget ?? []) {
    const [of, was] = [`over_budget.${name}`, allowed.get(name)];
    const difference = { of, was, now, about: `${of}: ${now}` };
    if (was === undefined)
      yield lossAt(at, `\`${name}\` was added to \`over_budget\`.`, difference);
    else if (was !== "any" && (now === "any" || now > was)) {
      const message = `The allowance of \`${name}\` was raised from ${figure(was)} to ${now === "any" ? now : figure(now)}.`;
      yield lossAt(at, message, difference);
    }
  }
}

function* chainLosses({ before, after, renamed }: ProjectChange, at: Place): Generator<Loss> {
  const chains = Array.from(after.config.chains?.values() ?? [], ({ value }) => valuesOf(value));
  for (const [name, { value }] of before.config.chains ?? []) {
    const was = valuesOf(value);
    const members = was.flatMap((skill) =>
      renamed.has(skill) ? (renamed.get(skill) ?? []) : skill,
    );
    const isKept = chains.some((chain) => members.every((member) => chain.includes(member)));
    if (isKept || members.length === 0) continue;
    const [of, chain] = [`chains.${name}`, after.config.chains?.get(name)];
    const now = chain && valuesOf(chain.value);
    const message = `The chain \`${name}\` ${chain ? "has lost a skill" : "was removed"}.`;
    const about = `${of}: ${now?.join(", ") ?? "none"}`;
    yield lossAt(chain?.at ?? at("chains"), message, { of, was, now, about });
  }
}

export function* projectLosses(change: ProjectChange, rules: readonly RuleInfo[]): Generator<Loss> {
  const { before, after } = change;
  const { origin, defaults, rules: levels } = after.config;
  const top = topOf(
    origin?.at.source ?? new Source(before.configPath ?? join(after.root, "skillpin.yaml"), ""),
  );
  const at: Place = (key) => origin?.keys[key] ?? origin?.keys.extends ?? top;
  const atRule: Place = (id) => (defaults?.rules?.get(id) ?? levels?.get(id))?.at ?? top;
  yield* inheritedLosses(change, rules, at);
  yield* copyLosses(change, at("identical"));
  yield* limitLosses(before, after, rules, atRule);
  yield* policyLosses(change, at);
  yield* listLosses(change, at);
  yield* pluginLosses(change, at);
  yield* unreadLosses(change, at);
  yield* exclusionLosses(change, at);
  yield* allowanceLosses(change);
  yield* chainLosses(change, at);
}
