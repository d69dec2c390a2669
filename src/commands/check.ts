import { resolve } from "node:path";
import { rules } from "../../rules/index.js";
import { withoutAccepted } from "../engine/acceptance.js";
import type { DetailedResult } from "../engine/finding.js";
import { conclude, lintEach, type LintHooks } from "../engine/lint.js";
import type { Rule } from "../engine/rule.js";
import { Disk } from "../node/disk.js";
import { openWorkspace } from "../node/runtime.js";
import { Overlay } from "../files/overlay.js";
import { select, type Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import { progressOf } from "../report/progress.js";
import type { Advised } from "../report/text.js";
import { SkillpinError } from "../text/errors.js";
import { LIMITS } from "../text/limits.js";
import { plural } from "../text/messages.js";
import type { Gate } from "./gate.js";
import type { Io } from "./io.js";
import { warnOfMisnamed } from "./misnamed.js";
import { loadAllowedPlugins, type PluginOptions } from "./plugins.js";
import { printerFor, type Format, type Printer } from "./print.js";

export interface CheckOptions extends PluginOptions {
  readonly format: Format;
  readonly maxWarnings?: number;
  readonly verbose?: boolean;
  readonly quiet?: boolean;
  readonly config?: string;
  readonly fix?: boolean;
  readonly base?: string;
  readonly staged?: boolean;
  readonly tracked?: boolean;
  readonly stdinFilename?: string;
}

/** The files to read, from the disk, the index or standard input, and the skills to lint among them. */
async function open(
  paths: readonly string[],
  { staged, tracked, stdinFilename, config, base, fix }: CheckOptions,
  io: Io,
): Promise<[Workspace, Selection]> {
  if (staged) return (await import("./staged.js")).openStaged(io.cwd, paths, config);
  if (tracked) return (await import("./tracked.js")).openTracked(paths, { config, base, fix }, io);
  if (stdinFilename === undefined) {
    const workspace = openWorkspace(new Disk(), io.cwd, config);
    if (base === undefined) return [workspace, await select(workspace, paths)];
    const { selectSince } = await import("./base.js");
    return [workspace, await selectSince(base, workspace, paths)];
  }
  const [disk, path] = [new Disk(), resolve(io.cwd, stdinFilename)];
  if (paths.some((each) => each !== "-"))
    throw new SkillpinError("--stdin-filename names the one file to lint, so it takes no PATH.");
  if (disk.kind(path) === "folder")
    throw new SkillpinError(
      `--stdin-filename needs a file's path, and ${stdinFilename} is a folder.`,
    );
  const input = await io.stdin(LIMITS.fileBytes);
  const workspace = openWorkspace(new Overlay(disk, [[path, input]]), io.cwd, config);
  return [workspace, await select(workspace, [path])];
}

/** Every finding, accepted or not, with a progress line. */
export async function lintAll(
  workspace: Workspace,
  selection: Selection,
  { onSkill, onDocument, baseOf }: LintHooks,
  io: Io,
  used: readonly Rule[] = rules,
): Promise<DetailedResult> {
  const progress = progressOf(selection.skills.length, io.status);
  const skills = lintEach(workspace, selection.skills, used, {
    baseOf,
    onSkill(skill) {
      onSkill?.(skill);
      progress.advance();
    },
  });
  progress.clear();
  return conclude(workspace, selection, used, skills, { onDocument, baseOf });
}

/** The ref to compare with. A commit is compared with HEAD, unless it is the first, which can have lost nothing. */
async function baseFor(
  { base, staged, tracked }: CheckOptions,
  io: Io,
): Promise<string | undefined> {
  if (base === "none") return undefined;
  if (!(staged || tracked) || (base ?? "HEAD") !== "HEAD") return base;
  return (await import("./repository.js")).hasCommits(io.cwd) ? "HEAD" : undefined;
}

function print(result: Advised, printer: Printer, { quiet, format }: CheckOptions): void {
  const findings = result.findings.filter(({ severity }) => !quiet || severity === "error");
  const hasNews = findings.length > 0 || Boolean(result.newlyAccepted?.length);
  if (hasNews || !quiet || format !== "text") printer.print({ ...result, findings });
}

export async function check(
  paths: readonly string[],
  given: CheckOptions,
  io: Io,
): Promise<number> {
  const base = await baseFor(given, io);
  const options = { ...given, base };
  const [workspace, selection] = await open(paths, options, io);
  await loadAllowedPlugins(workspace, selection, options);
  warnOfMisnamed(workspace, io);
  if (options.staged || options.tracked)
    (await import("./unadded.js")).warnOfUnadded(workspace, selection, io);
  if (options.fix) await (await import("./fix.js")).applyFixes(workspace, selection, rules, io);
  let gate: Gate | undefined;
  if (base !== undefined) {
    const { Gate } = await import("./gate.js");
    gate = new Gate(base, given.base === undefined, workspace, selection, io);
    gate.warnOfUncompared();
  }

  const printer = await printerFor(options, workspace, io, gate?.comparison);
  const hooks = { onSkill: printer.measure, onDocument: printer.measure, baseOf: gate?.baseOf };
  const linted = await lintAll(workspace, selection, hooks, io, gate?.rules);
  const all = gate?.complete(linted) ?? linted;
  const left = withoutAccepted(all, workspace, selection, { base: gate?.comparison.files });
  const run = { ...options, paths, selection, baseOf: gate?.baseOf };
  const result = left.findings.some(({ details }) => details.entry ?? details.isAboutChange)
    ? (await import("./advice.js")).advise(left, run, workspace, io)
    : left;
  const echoes = gate?.echoesAmong(result.findings);
  print({ ...result, echoes, hasPlugins: workspace.hasPlugins }, printer, options);

  const { errors, warnings } = result.summary;
  const hasTooMany = warnings > (options.maxWarnings ?? Infinity);
  if (hasTooMany)
    io.err(`${plural(warnings, "warning")}, and --max-warnings allows ${options.maxWarnings}.\n`);
  return errors > 0 || hasTooMany ? 1 : 0;
}
