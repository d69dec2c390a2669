/** A unified plugin that gives a file's findings as vfile messages. */
import { resolve } from "#path";
import type { VFile } from "vfile";
import { rules } from "../rules/index.js";
import type { Finding } from "./engine/finding.js";
import { lint } from "./engine/lint.js";
import { projectsLinted } from "./engine/linted.js";
import { isSameFile } from "./files/files.js";
import { Overlay } from "./files/overlay.js";
import type { LintOptions } from "./index.js";
import { Disk } from "./node/disk.js";
import { loadPlugins } from "./node/load-plugins.js";
import { openWorkspace } from "./node/runtime.js";
import { selectTouched } from "./project/selection.js";
import { inert } from "./report/terminal.js";
import { SkillpinError } from "./text/errors.js";

export type Options = Omit<LintOptions, "cwd">;

const source = "skillpin";

function addMessage(file: VFile, finding: Finding, isOwn: boolean): void {
  const { path, line, column, endLine, endColumn, message, why, help } = finding;
  const place = { start: { line, column }, end: { line: endLine, column: endColumn } };
  const reason = isOwn ? message : `${path}:${line}:${column}: ${message}`;
  const added = file.message(inert(reason), {
    source,
    ruleId: finding.rule,
    place: isOwn ? place : undefined,
  });
  added.fatal = finding.severity === "error";
  added.note = inert(why ? `${help} Why: ${why}` : help);
}

async function addFindings(file: VFile, { config, allowPlugins }: Options): Promise<void> {
  const cwd = resolve(file.cwd);
  const path = resolve(cwd, file.path);
  const files = new Overlay(new Disk(), [[path, file.value]]);
  const isThisFile = (other: string): boolean => isSameFile(files, resolve(cwd, other), path);
  const workspace = openWorkspace(files, cwd, config);
  const selection = selectTouched(workspace, [path], { thorough: false });
  if (allowPlugins === true) await loadPlugins(projectsLinted(selection, workspace), workspace);
  const isMain =
    selection.documents.length > 0 ||
    selection.skills.some(({ folder, main }) => isThisFile(resolve(folder, main)));
  for (const finding of lint(workspace, selection, rules).findings) {
    // remark never opens a pins file or a script, so the main file answers for them.
    const isLent =
      finding.rule === "invalid-invariants" || (isMain && !/\.md$/i.test(finding.path));
    const isOwn = isThisFile(finding.path);
    if (isOwn || isLent) addMessage(file, finding, isOwn);
  }
}

/** Lints the vfile's own text, in its skill or as a document. A file that is part of neither gets no messages. */
export default function remarkSkillpin(
  options?: Options | null,
): (tree: unknown, file: VFile) => Promise<undefined> {
  return async (_tree, file) => {
    try {
      if (file.path) await addFindings(file, options ?? {});
    } catch (error) {
      if (!(error instanceof SkillpinError)) throw error;
      const reason = error.message.split("\n").map(inert).join("\n");
      file.message(reason, { source, ruleId: "not-linted" }).fatal = true;
    }
  };
}
