/** A pin of `defaults` or `overrides` may be accepted only as far as it failed before the change. */
import { dirname, join } from "node:path";
import type { Change } from "../../change/change.js";
import { acceptedAmong, mayBeDebt } from "../../engine/acceptance.js";
import type { DetailedFinding, Fingerprint } from "../../engine/finding.js";
import { fingerprintOf } from "../../engine/fingerprint.js";
import { evaluate, RULE_OF_PIN } from "../../pins/evaluate.js";
import type { PinResult } from "../../pins/result.js";
import { ACCEPTED_NAME } from "../../project/accepted.js";
import type { Selection } from "../../project/selection.js";
import type { Skill } from "../../project/skill.js";
import type { Workspace } from "../../project/workspace.js";
import { groupBy } from "../../text/groups.js";
import { changeSince, type Base } from "../base.js";
import type { Io } from "../io.js";
import { treesBeingMerged } from "../merge.js";

interface Debt {
  /** Its fingerprint. */
  readonly key: string;
  /** Equal for one pin's hits on the same words, wherever they stand. */
  readonly kind: string;
}

const keyOf = ({ root, file, rule, text }: Fingerprint): string =>
  [root, file, rule, text].join("\0");

/** What a finding of `skill` would call each failure that may be debt. */
function debtsOf({ pin, failures }: PinResult, skill: Skill): Debt[] {
  return failures
    .filter((failure) => failure.mayBeDebt)
    .map((failure) => {
      const rule = { id: failure.rule ?? RULE_OF_PIN[pin.kind] };
      const report = { ...failure, pin };
      const key = keyOf(fingerprintOf(rule, report, skill.workspace, skill.project, skill));
      return { key, kind: `${rule.id}\0${failure.about ?? ""}` };
    });
}

/** Those of `debts` that are left when each of `others` has cancelled one with the same trait. */
function beyond(debts: readonly Debt[], others: readonly Debt[], trait: keyof Debt): Debt[] {
  const unused = new Map(groupBy(others, (it) => it[trait]).map((all) => [all[0][trait], all]));
  return debts.filter((debt) => !unused.get(debt[trait])?.pop());
}

/** A hit in a reworded passage is as old as the one that it replaces, though it needs a new entry. */
const gainedSince = (was: readonly Debt[], now: readonly Debt[]): Debt[] =>
  beyond(beyond(now, was, "key"), beyond(was, now, "key"), "kind");

/** The findings that today's pins give on the base's text too. */
function oldAmong(findings: readonly DetailedFinding[], change: Change): DetailedFinding[] {
  const groups = groupBy(findings, ({ details }) => keyOf(details.fingerprint));
  const byKey = new Map(groups.map((alike) => [keyOf(alike[0].details.fingerprint), alike]));
  const names = new Set(findings.map(({ skill }) => skill));
  const old: DetailedFinding[] = [];
  for (const { before, after } of change.skills()) {
    if (!after || !names.has(after.name)) continue;
    const keys = new Set<string>();
    const gained: Debt[] = [];
    for (const result of after.results) {
      const now = debtsOf(result, after);
      if (now.length === 0) continue;
      for (const { key } of now) keys.add(key);
      gained.push(...gainedSince(debtsOf(evaluate(result.pin, before), after), now));
    }
    // Failures are counted, since a rule may fold several into one finding.
    for (const { key } of gained) byKey.get(key)?.pop();
    for (const key of keys) old.push(...(byKey.get(key) ?? []));
  }
  return old;
}

/**
 * The same findings. No entry can cover those of an inherited pin that are new since the base.
 * @param base Undefined when there is no commit.
 */
export function refusingNewDebt(
  findings: readonly DetailedFinding[],
  base: Base | undefined,
  workspace: Workspace,
  selection: Selection,
  io: Io,
): readonly DetailedFinding[] {
  const debts = findings.filter(mayBeDebt);
  if (debts.length === 0) return findings;
  // What a merge brings in is as old as what was here.
  const merged = base?.ref === "HEAD" ? treesBeingMerged(base.tree.root, io.env) : [];
  const changes = merged.map((tree) => changeSince(tree, workspace, selection));
  const old = new Set(base && [base.change, ...changes].flatMap((each) => oldAmong(debts, each)));
  // Where there is nothing to compare with, the entries stand and no more are added.
  const uncompared = debts.filter(({ details: { fingerprint } }) => {
    const folder = dirname(join(fingerprint.root, fingerprint.file));
    return !base || workspace.gitRootOf(folder) !== workspace.gitRootOf(base.tree.root);
  });
  const listed = acceptedAmong([...new Set([...old, ...debts])], workspace, {});
  for (const finding of uncompared) if (listed.has(finding)) old.add(finding);
  return findings.map((finding) => {
    if (!mayBeDebt(finding) || old.has(finding)) return finding;
    const note = ` This is new since ${base?.ref}, so its entry in ${ACCEPTED_NAME} does not count.`;
    const message = finding.message + (listed.has(finding) ? note : "");
    return { ...finding, message, details: { ...finding.details, canAccept: false } };
  });
}
