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
import { changeSince } from "../base.js";
import type { Io } from "../io.js";
import { treesBeingMerged } from "../merge.js";
import { baseOf, hasCommits } from "../repository.js";

const keyOf = ({ root, file, rule, text }: Fingerprint): string =>
  [root, file, rule, text].join("\0");

/** Each failure, by what a finding of `skill` would call it, with the line that it is on. */
const debtsOf = (results: readonly PinResult[], skill: Skill): { key: string; line: string }[] =>
  results.flatMap(({ pin, failures }) =>
    failures
      .filter((failure) => failure.mayBeDebt)
      .map((failure) => {
        const rule = { id: failure.rule ?? RULE_OF_PIN[pin.kind] };
        const { source, start } = failure.at;
        return {
          key: keyOf(
            fingerprintOf(rule, { ...failure, pin }, skill.workspace, skill.project, skill),
          ),
          line: source.slice(source.lineAt(start)),
        };
      }),
  );

/** The findings that today's pins give on the base's text too. */
function oldAmong(findings: readonly DetailedFinding[], change: Change): DetailedFinding[] {
  const groups = groupBy(findings, ({ details }) => keyOf(details.fingerprint));
  const byKey = new Map(groups.map((alike) => [keyOf(alike[0].details.fingerprint), alike]));
  const names = new Set(findings.map(({ skill }) => skill));
  const old: DetailedFinding[] = [];
  for (const { before, after } of change.skills()) {
    if (!after || !names.has(after.name)) continue;
    const failing = after.results.filter(({ failures }) => failures.some((it) => it.mayBeDebt));
    const earlier = failing.map(({ pin }) => evaluate(pin, before));
    const now = debtsOf(failing, after);
    for (const was of groupBy(debtsOf(earlier, after), ({ key }) => key)) {
      const alike = byKey.get(was[0].key) ?? [];
      // Failures are counted, since a rule may fold several into one finding.
      const gained = now.filter(({ key }) => key === was[0].key).length - was.length;
      // Hits are alike, so those on a line that the base lacks take the blame.
      const isNew = ({ details }: DetailedFinding): number =>
        Number(!was.some(({ line }) => line.includes(details.excerpt[0]?.text ?? "")));
      const sorted = alike.toSorted((a, b) => isNew(a) - isNew(b));
      old.push(...sorted.slice(0, Math.max(0, alike.length - gained)));
    }
  }
  return old;
}

/** The same findings. No entry can cover those of an inherited pin that are new since `ref`. */
export function refusingNewDebt(
  findings: readonly DetailedFinding[],
  ref: string,
  workspace: Workspace,
  selection: Selection,
  io: Io,
): readonly DetailedFinding[] {
  const debts = findings.filter(mayBeDebt);
  if (debts.length === 0) return findings;
  const base = hasCommits(io.cwd) ? baseOf(io.cwd, ref, workspace.files).tree : undefined;
  // What a merge brings in is as old as what was here.
  const trees = base ? [base, ...(ref === "HEAD" ? treesBeingMerged(base.root, io.env) : [])] : [];
  const old = new Set(
    trees.flatMap((tree) => oldAmong(debts, changeSince(tree, workspace, selection))),
  );
  // Where there is nothing to compare with, the entries stand and no more are added.
  const uncompared = debts.filter(({ details: { fingerprint } }) => {
    const folder = dirname(join(fingerprint.root, fingerprint.file));
    return !base || workspace.gitRootOf(folder) !== workspace.gitRootOf(base.root);
  });
  const listed = acceptedAmong([...new Set([...old, ...debts])], workspace, {});
  for (const finding of uncompared) if (listed.has(finding)) old.add(finding);
  return findings.map((finding) => {
    if (!mayBeDebt(finding) || old.has(finding)) return finding;
    const note = ` This is new since ${ref}, so its entry in ${ACCEPTED_NAME} does not count.`;
    const message = finding.message + (listed.has(finding) ? note : "");
    return { ...finding, message, details: { ...finding.details, canAccept: false } };
  });
}
