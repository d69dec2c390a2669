/** Gives each finding that `accept --base` can settle the command that does so where this run is. */
import { subjectsIn } from "../change/review.js";
import type { DetailedFinding, DetailedResult } from "../engine/finding.js";
import { contentOf } from "../engine/fingerprint.js";
import type { BaseOf } from "../engine/run.js";
import { formerPin } from "../follow/former.js";
import type { PinResult } from "../pins/result.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import type { Advised } from "../report/text.js";
import { oneLine } from "../text/messages.js";
import { approveCommand, shellWord } from "../text/shell.js";
import { isLost } from "../upkeep/conclude.js";
import { holdsIn } from "../upkeep/pinned.js";
import type { CheckOptions } from "./check.js";
import { lastCommit } from "./hook/commit.js";
import type { Io } from "./io.js";

interface Run extends CheckOptions {
  readonly paths: readonly string[];
  /** The skills and documents that have a failing pin. */
  readonly failing: readonly Subject[];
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

/** Where the failing entries are that lost their text in this change. `accept` touches no others. */
function brokenEntries({ failing, baseOf, base = "HEAD" }: Run, workspace: Workspace): Set<string> {
  const head = baseOf ? undefined : lastCommit(workspace, workspace.cwd);
  const earlier = baseOf ?? (head && subjectsIn(workspace.past(head)));
  const places = failing.flatMap((subject) => {
    const before = earlier?.(subject);
    function canFollow(result: PinResult): boolean {
      const { pin, failures } = result;
      if (before && (holdsIn(before, pin) || formerPin(pin, subject, before)))
        return isLost(result, subject, before);
      // A skill that the base lacks may have been renamed, and a pin may have held in a later commit.
      const mayHaveHeld = before
        ? base !== "HEAD" && !before.pins.some((old) => contentOf(old) === contentOf(pin))
        : baseOf !== undefined;
      return mayHaveHeld && failures.every(({ searched }) => searched);
    }
    return subject.results.flatMap((result) => {
      if (result.failures.length === 0 || !canFollow(result)) return [];
      const { source, start } = result.pin.origin.at;
      const { line, column } = source.position(start);
      return `${workspace.show(source.path)}:${line}:${column}`;
    });
  });
  return new Set(places);
}

/** The warnings about a guard in which a pin, that now fails, matched in the base. */
function echoesAmong(
  findings: readonly DetailedFinding[],
  { failing, baseOf }: Run,
  workspace: Workspace,
): DetailedFinding[] {
  const lost = failing.flatMap((subject) => {
    const pins = subject.results.filter(({ failures }) => failures.length > 0);
    const contents = new Set(pins.map(({ pin }) => contentOf(pin)));
    const results = baseOf?.(subject)?.results.filter(({ pin }) => contents.has(contentOf(pin)));
    return results?.flatMap(({ matches }) => matches) ?? [];
  });
  return findings.filter(
    ({ severity, before }) =>
      severity === "warning" &&
      before &&
      lost.some(
        (at) =>
          at.source.position(at.start).line === before.line &&
          workspace.show(at.source.path) === before.path &&
          oneLine(before.text).includes(oneLine(at.source.slice(at))),
      ),
  );
}

export function advise(result: DetailedResult, run: Run, workspace: Workspace, io: Io): Advised {
  const broken = brokenEntries(run, workspace);
  function canSettle({ skill, why, fate, details }: DetailedFinding): boolean {
    const { isAboutChange, canAccept, isOwnPin, entry } = details;
    if (isAboutChange) return canAccept;
    const isInherited = skill !== undefined && !isOwnPin;
    const needsRetiringByName = why !== undefined && (fate ?? "gone") === "gone";
    if (!entry || isInherited || needsRetiringByName) return false;
    return broken.has(`${entry.path}:${entry.line}:${entry.column}`);
  }
  const how = howToSettle(run, io, workspace);
  const settled = new Set<DetailedFinding>();
  const findings = result.findings.map((finding) => {
    if (!canSettle(finding)) return finding;
    const advised = { ...finding, help: `${finding.details.textHelp} If this is meant, ${how}` };
    settled.add(advised);
    return advised;
  });
  return {
    ...result,
    findings,
    settling: { findings: settled, how },
    echoes: echoesAmong(findings, run, workspace),
  };
}
