import { rules } from "../../rules/index.js";
import { plural } from "../document/words.js";
import { publicResult } from "../engine/finding.js";
import { lint, resultOf } from "../engine/lint.js";
import { select } from "../engine/selection.js";
import { Workspace } from "../engine/workspace.js";
import { Disk } from "../files/disk.js";
import { toJson } from "../report/json.js";
import { formatText } from "../report/text.js";
import type { Io } from "./io.js";

export interface CheckOptions {
  readonly format: "text" | "json";
  readonly maxWarnings?: number;
  readonly quiet?: boolean;
  readonly config?: string;
  readonly fix?: boolean;
  readonly base?: string;
}

export async function check(paths: readonly string[], options: CheckOptions, io: Io): Promise<number> {
  const workspace = new Workspace(new Disk(), io.cwd, options.config);
  const selection = await select(workspace, paths);
  if (options.fix) (await import("./fix.js")).applyFixes(workspace, selection, rules, io);
  const changes =
    options.base === undefined ? [] : (await import("./base.js")).compareWithBase(options.base, workspace, selection, options.config);
  const linted = lint(workspace, selection, rules);
  const result = resultOf([...linted.findings, ...changes], linted.summary);
  const shown = options.quiet ? { ...result, findings: result.findings.filter((finding) => finding.severity === "error") } : result;
  if (options.format === "json") io.out(toJson(publicResult(shown)));
  else if (!options.quiet || shown.findings.length > 0) io.out(formatText(shown, io.terminal));

  const { errors, warnings } = result.summary;
  const hasTooMany = warnings > (options.maxWarnings ?? Infinity);
  if (hasTooMany) io.err(`${plural(warnings, "warning")}, and --max-warnings allows ${options.maxWarnings}.\n`);
  return errors > 0 || hasTooMany ? 1 : 0;
}
