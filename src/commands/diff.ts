import { join } from "node:path";
import { diffOf } from "../change/diff.js";
import { approvedSince } from "../engine/approved.js";
import type { NewlyAccepted } from "../engine/finding.js";
import { Disk } from "../node/disk.js";
import { isInside, type Files } from "../files/files.js";
import { acceptedRootOf, acceptedSince } from "../project/accepted.js";
import { expand } from "../project/globs.js";
import { namedPath, projectsOf, selectTouched, type Selection } from "../project/selection.js";
import { openWorkspace } from "../node/runtime.js";
import type { Workspace } from "../project/workspace.js";
import { formatDiffJson } from "../report/diff-json.js";
import { formatDiffMarkdown } from "../report/diff-markdown.js";
import { formatDiffText } from "../report/diff-text.js";
import { SkillpinError } from "../text/errors.js";
import { listOf } from "../text/messages.js";
import { changeSince } from "./base.js";
import type { Io } from "./io.js";
import { warnOfMisnamed } from "./misnamed.js";
import { assertComplete, baseOf } from "./repository.js";

export interface DiffOptions {
  readonly format: "text" | "json" | "markdown";
  readonly base: string;
  readonly all?: boolean;
  readonly config?: string;
}

/** Unlike the PATH of `check`, one of these may name what the change deleted. */
async function selectChanged(
  head: Workspace,
  base: Files,
  root: string,
  given: readonly string[],
): Promise<Selection> {
  const paths: string[] = [];
  for (const written of given) {
    const named = namedPath(head.cwd, written);
    for (const path of base.kind(named) ? [named] : await expand(head, written)) {
      if (!head.files.kind(path) && !base.kind(path))
        throw new SkillpinError(`${written} does not exist, and the base does not have it.`);
      if (!isInside(root, path)) throw new SkillpinError(`${written} is outside this repository.`);
      paths.push(path);
    }
  }
  return selectTouched(head, paths, { named: given.map((path) => namedPath(head.cwd, path)) });
}

function acceptedIn(head: Workspace, base: Files, selection: Selection): NewlyAccepted[] {
  const folders = [...selection.asked, ...selection.skills.map(({ folder }) => folder)];
  const projects = [
    ...projectsOf(selection, head),
    ...selection.asked.map((path) => head.projectOf(path)),
  ];
  const entries = [...new Set(projects.map((each) => acceptedRootOf(head, each)))].flatMap((root) =>
    acceptedSince(head, root, base).map(({ file, rule, text, reason }) => ({
      path: join(root, file),
      rule,
      text,
      reason,
    })),
  );
  return [...approvedSince(head, base), ...entries]
    .filter(({ path }) => folders.some((folder) => isInside(folder, path)))
    .map((each) => ({ ...each, path: head.show(each.path) }));
}

export async function diff(
  paths: readonly string[],
  { base: ref, format, all = false, config }: DiffOptions,
  io: Io,
): Promise<number> {
  const given = paths.length > 0 ? paths : ["."];
  const head = openWorkspace(new Disk(), io.cwd, config);
  const { tree } = baseOf(io.cwd, ref, head.files, "`skillpin diff`");
  const selection = await selectChanged(head, tree, tree.root, given);
  warnOfMisnamed(head, io);
  const change = changeSince(tree, head, selection);
  const result = {
    ...diffOf(change, (path) => head.show(path)),
    ref,
    accepted: acceptedIn(head, tree, selection),
    hasPlugins: head.hasPlugins,
  };
  assertComplete(tree, head);
  if (
    result.compared + result.comparedDocuments === 0 &&
    given.some((path) => head.files.kind(namedPath(io.cwd, path)) !== "file")
  )
    throw new SkillpinError(
      `No skills found in ${listOf([...given], "or", 3)}. A skill is a folder with a SKILL.md.`,
    );
  if (format === "json") io.out(formatDiffJson(result));
  else if (format === "markdown") io.out(formatDiffMarkdown(result, { all }));
  else io.out(formatDiffText(result, io.terminal, all));
  return 0;
}
