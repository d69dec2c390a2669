/** Gives each finding that `accept --base` can settle the command that does so where this run is. */
import { subjectsIn } from "../change/review.js";
import { isInherited } from "../engine/acceptance.js";
import type { DetailedFinding, DetailedResult } from "../engine/finding.js";
import { contentOf } from "../engine/fingerprint.js";
import type { BaseOf } from "../engine/run.js";
import { evaluate } from "../pins/evaluate.js";
import type { Pin } from "../pins/schema.js";
import { isEach } from "../pins/scope.js";
import type { Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import type { Advised } from "../report/text.js";
import { approveCommand, shellWord } from "../text/shell.js";
import { heldBefore, isLost } from "../upkeep/conclude.js";
import type { CheckOptions } from "./check.js";
import { keyOfEntry, keyOfPin, pinsBehind } from "./failing.js";
import type { Io } from "./io.js";
import { lastCommit } from "./repository.js";

interface Run extends CheckOptions {
  readonly paths: readonly string[];
  readonly selection: Selection;
  readonly baseOf?: BaseOf;
}

/** In CI, the author's clone knows the base by another name, and the command is run elsewhere. */
function howToSettle(
  { base = "HEAD", paths, config, staged, tracked }: Run,
  { env }: Io,
  { hasPlugins }: Workspace,
): string {
  const isCommit = staged || tracked;
  // A git hook's PATHs may be every staged file, or be from a folder that only the hook went into.
  const named = isCommit ? [] : paths.filter((path) => path !== "." && path !== "-");
  const words = [
    ...(config === undefined ? [] : ["--config", config]),
    ...named.map((path) => (path.startsWith("-") ? `./${path}` : path)),
  ];
  const command = [
    approveCommand(env.SKILLPIN_ACCEPT_BASE || base, hasPlugins),
    ...words.map(shellWord),
  ];
  const where = env.SKILLPIN_ACCEPT_WHERE ? ` ${env.SKILLPIN_ACCEPT_WHERE}` : "";
  const keep = isCommit ? "`git add` what it writes, new files too" : "commit what it writes";
  return `run \`${command.join(" ")}\`${where}, and ${keep}.`;
}

/** Whether `accept --base` may edit its entry. One with a `why` is retired only by name. */
function isOfEditableEntry(finding: DetailedFinding): boolean {
  const { why, fate = "gone", details } = finding;
  const needsRetiringByName = why !== undefined && fate === "gone";
  return details.entry !== undefined && !isInherited(finding) && !needsRetiringByName;
}

/** The entries of these findings that lost their text in this change. `accept` touches no others. */
function brokenEntries(
  findings: readonly DetailedFinding[],
  { selection, baseOf, base = "HEAD" }: Run,
  workspace: Workspace,
): Set<string> {
  const broken = new Set<string>();
  const head = baseOf || findings.length === 0 ? undefined : lastCommit(workspace, workspace.cwd);
  const earlier = baseOf ?? (head && subjectsIn(workspace.past(head)));
  if (!earlier) return broken;
  // A skill's finding with a fate says that the words are missing, which spares parsing its files again.
  const unsure = new Set(
    findings.flatMap(({ skill, fate, details: { entry } }) =>
      entry && !(skill && fate) ? keyOfEntry(entry) : [],
    ),
  );
  for (const [subject, pins] of pinsBehind(findings, workspace, selection)) {
    const before = earlier(subject);
    function canFollow(pin: Pin): boolean {
      const held = before && heldBefore(pin, subject, before);
      // A skill that the base lacks may have been renamed, and a pin may have held in a later commit.
      const mayHaveHeld = before
        ? base !== "HEAD" && !before.pins.some((old) => contentOf(old) === contentOf(pin))
        : baseOf !== undefined;
      if (!held && !mayHaveHeld) return false;
      if (!unsure.has(keyOfPin(pin, workspace)) && !isEach(pin)) return true;
      const result = evaluate(pin, subject);
      if (result.failures.length === 0) return false;
      return held
        ? isLost(result, subject, before)
        : result.failures.every(({ searched }) => searched);
    }
    for (const pin of pins.filter(canFollow)) broken.add(keyOfPin(pin, workspace));
  }
  return broken;
}

export function advise(result: DetailedResult, run: Run, workspace: Workspace, io: Io): Advised {
  const editable = new Set(result.findings.filter(isOfEditableEntry));
  const broken = brokenEntries([...editable], run, workspace);
  function canSettle(finding: DetailedFinding): boolean {
    const { isAboutChange, canAccept, entry } = finding.details;
    if (isAboutChange) return canAccept;
    return entry !== undefined && editable.has(finding) && broken.has(keyOfEntry(entry));
  }
  const how = howToSettle(run, io, workspace);
  const settled = new Set<DetailedFinding>();
  const findings = result.findings.map((finding) => {
    if (!canSettle(finding)) return finding;
    const advised = { ...finding, help: `${finding.details.textHelp} If this is meant, ${how}` };
    settled.add(advised);
    return advised;
  });
  return { ...result, findings, settling: { findings: settled, how } };
}
