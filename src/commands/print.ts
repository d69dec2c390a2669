/** Prints the result of `check` in each format. */
import { appendFileSync } from "node:fs";
import { join, resolve } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { rules } from "../../rules/index.js";
import { tightestLimit } from "../budget/size.js";
import { publicResult } from "../engine/finding.js";
import { pluginRulesIn } from "../engine/project-rules.js";
import { ancestors, causeOf, isInside, relativePath } from "../files/files.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import type { Size } from "../report/github.js";
import { toJson } from "../report/json.js";
import type { Advised } from "../report/text.js";
import { formatUnix } from "../report/unix.js";
import type { Comparison } from "./base.js";
import type { Io } from "./io.js";

export const FORMATS = ["text", "json", "github", "gitlab", "sarif", "unix"] as const;
export type Format = (typeof FORMATS)[number];

export interface Printer {
  /** Is given each skill and document, once it is linted. */
  readonly measure?: (subject: Subject) => void;
  print(result: Advised): void;
}

/** A forge knows a file by its own path in the repository, and cannot show one through a link. */
function inRepository(workspace: Workspace): (path: string) => string {
  const { files, cwd } = workspace;
  const root = workspace.gitRootOf(cwd) ?? cwd;
  const realRoot = files.realPath(root);
  return (shown) => {
    const path = resolve(cwd, shown);
    // A finding may be about a file that was deleted.
    const existing = [...ancestors(path)].find((each) => files.kind(each)) ?? path;
    const real = join(files.realPath(existing), relativePath(existing, path));
    return isInside(realRoot, real) ? relativePath(realRoot, real) : relativePath(root, path);
  };
}

/** GitHub drops a job summary over 1 MiB. */
const MOST_SUMMARY_BYTES = 1_000_000;

async function githubPrinter(
  workspace: Workspace,
  io: Io,
  comparison?: Comparison,
): Promise<Printer> {
  const { formatGithub, formatJobSummary } = await import("../report/github.js");
  const { formatDiffMarkdown } = await import("../report/diff-markdown.js");
  const { formatSummary } = await import("../report/summary.js");
  const sizes: Size[] = [];
  function measure(subject: Subject): void {
    const limit = subject.main && tightestLimit(subject, subject.main);
    if (limit)
      sizes.push({ path: workspace.show(subject.home), bytes: limit.size, maxBytes: limit.max });
  }
  return {
    measure,
    print(result) {
      io.out(
        `${formatGithub(result, inRepository(workspace))}${formatSummary(result, { color: false })}\n`,
      );
      if (!io.env.GITHUB_STEP_SUMMARY) return;
      const findings = formatJobSummary(result, sizes, inRepository(workspace));
      const diff = comparison?.diff(inRepository(workspace));
      const maxBytes = MOST_SUMMARY_BYTES - Buffer.byteLength(findings);
      const summary =
        findings + (diff ? formatDiffMarkdown(diff, { maxBytes, advises: false }) : "");
      try {
        appendFileSync(io.env.GITHUB_STEP_SUMMARY, summary);
      } catch (error) {
        io.err(`The job summary could not be written: ${causeOf(error)}.\n`);
      }
    },
  };
}

export async function printerFor(
  { format, verbose }: { format: Format; verbose?: boolean },
  workspace: Workspace,
  io: Io,
  comparison?: Comparison,
): Promise<Printer> {
  switch (format) {
    case "text": {
      const { formatText } = await import("../report/text.js");
      return { print: (result) => io.out(formatText(result, io.terminal, verbose)) };
    }
    case "json":
      return { print: (result) => io.out(toJson(publicResult(result))) };
    case "unix":
      return { print: (result) => io.out(formatUnix(result)) };
    case "github":
      return githubPrinter(workspace, io, comparison);
    case "gitlab": {
      const { formatGitlab } = await import("../report/gitlab.js");
      return { print: (result) => io.out(formatGitlab(result, inRepository(workspace))) };
    }
    case "sarif": {
      const { formatSarif, sarifCutNote } = await import("../report/sarif.js");
      return {
        print(result) {
          const all = [...rules, ...pluginRulesIn(workspace)];
          io.out(formatSarif(result, all, manifest.version, inRepository(workspace)));
          const note = sarifCutNote(result);
          if (note) io.err(`warning: ${note}\n`);
        },
      };
    }
  }
}
