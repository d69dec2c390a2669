/** Whether the pins also hold what a test file relies on besides the text of files. */
import { ancestors } from "../../files/files.js";
import type { Workspace } from "../../project/workspace.js";
import type { Reliance, TestFile } from "../assertion.js";
import type { Round } from "./addition.js";

/** The files, and their folders, that `check` would miss. A pin fails when its file is gone. */
export function pinnedPaths(rounds: readonly Round[]): Set<string> {
  const files = rounds.flatMap(({ assertion: { translation }, refusal }) => {
    if (translation.kind !== "drafts" || refusal !== undefined) return [];
    return translation.drafts.flatMap((draft) =>
      draft.kind === "size" ? draft.file : draft.files,
    );
  });
  return new Set([...new Set(files)].flatMap((file) => [...ancestors(file)]));
}

/** Whether each of the `rounds` of the assertion at `line` asks only that a pinned file exists. */
export function isPinnedPresence(
  { reliances = [] }: TestFile,
  line: number,
  rounds: number,
  pinned: ReadonlySet<string>,
): boolean {
  const held = reliances.filter(
    (each) => each.kind === "presence" && each.line === line && pinned.has(each.path),
  );
  return held.length === rounds;
}

/** The first sentence of a reason, without the advice that follows it. */
const asClause = (reason: string): string =>
  reason.charAt(0).toLowerCase() + reason.slice(1).replace(/\.( [A-Z`].*)?$/, "");

/** The first thing that can fail a test of the file, and that neither an assertion nor a pin stands for. */
export function looseEnd(
  workspace: Workspace,
  { reliances = [] }: TestFile,
  pinned: ReadonlySet<string>,
): { line: number; reason: string } | undefined {
  const reasonFor = (each: Reliance): string | undefined => {
    if (each.kind === "unfollowed") return `import cannot follow ${each.what}, which may fail it`;
    if (each.kind === "unknown") return asClause(each.reason);
    if (each.kind === "words") return `it can fail without ${each.words}, which no pin asks for`;
    if (each.kind !== "file" || pinned.has(each.path)) return undefined;
    return `it looks for ${workspace.show(each.path)}, which no pin holds`;
  };
  for (const each of reliances) {
    const reason = reasonFor(each);
    if (reason !== undefined) return { line: each.line, reason };
  }
  return undefined;
}

export const loads = ({ reliances = [] }: TestFile, path: string): boolean =>
  reliances.some((each) => each.kind === "module" && each.path === path);
