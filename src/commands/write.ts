/** Writes a file, or under `--dry-run` shows what would be written. */
import { structuredPatch } from "diff";
import type { Workspace } from "../project/workspace.js";
import { inert, paint, type Style } from "../report/terminal.js";
import type { Io } from "./io.js";
import { replacing, save } from "./save.js";

export interface WriteOptions {
  readonly dryRun?: boolean;
}

export interface FileChange {
  readonly path: string;
  /** The text as it was saved. Undefined for a new file. */
  readonly before: string | undefined;
  readonly after: string;
}

export const DRY_RUN_NOTE = "This was a dry run: nothing was written.\n";

const STYLES: Partial<Record<string, Style[]>> = { "+": ["green"], "-": ["red"], "@": ["cyan"] };

const plainLines = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

function showDiff(workspace: Workspace, { path, before, after }: FileChange, io: Io): void {
  const name = workspace.show(path);
  const { hunks } = structuredPatch(name, name, plainLines(before ?? ""), plainLines(after));
  const header = [`--- ${before === undefined ? "/dev/null" : name}`, `+++ ${name}`];
  const body = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldLines === 0 ? oldStart - 1 : oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  const painted = [
    ...header.map((line) => paint(io.terminal, inert(line), "bold")),
    ...body.map((line) => paint(io.terminal, inert(line), ...(STYLES[line.charAt(0)] ?? []))),
  ];
  io.out(`${painted.join("\n")}\n`);
}

/** Throws a SkillpinError if the file cannot be written, or is no longer `before`. */
export function writeOrShow(
  workspace: Workspace,
  change: FileChange,
  { dryRun }: WriteOptions,
  io: Io,
): void {
  if (dryRun) showDiff(workspace, change, io);
  else save(workspace, change.path, replacing(change.before, change.after));
}
