/** From the assertions of test files to the new text of each file that takes pins. Nothing is written. */
import { dirname } from "node:path";
import type { Workspace } from "../../project/workspace.js";
import { encode } from "../../node/encode.js";
import { encodingOf } from "../../text/decode.js";
import { groupBy } from "../../text/groups.js";
import { LIMITS } from "../../text/limits.js";
import type { TestFile } from "../assertion.js";
import { refuse, type Addition, type Round } from "./addition.js";
import { collect } from "./collect.js";
import { readsBack } from "./read-back.js";
import { ownerOf, targetOf, type Target } from "./targets.js";

export interface PlannedFile {
  readonly path: string;
  /** The text as it was saved. Undefined for a new file. */
  readonly before: string | undefined;
  readonly after: string;
  readonly additions: readonly Addition[];
}

export interface ImportPlan {
  readonly rounds: readonly Round[];
  readonly files: readonly PlannedFile[];
}

export function refuseAll(additions: readonly Addition[], reason: string): void {
  for (const { rounds } of additions) refuse(rounds, reason);
}

/** As many of the additions as leave the file small enough to be read. */
function thoseThatFit(
  { files }: Workspace,
  target: Target,
  additions: readonly Addition[],
  textWithAll: string,
): readonly Addition[] {
  const encoding = target.exists ? encodingOf(files.read(target.source.path, 4)) : "utf8";
  const fits = (text: string): boolean => encode(text, encoding).length <= LIMITS.fileBytes;
  if (fits(textWithAll)) return additions;
  let [enough, tooMany] = [0, additions.length];
  while (tooMany - enough > 1) {
    const middle = Math.floor((enough + tooMany) / 2);
    if (fits(target.textWith(additions.slice(0, middle)))) enough = middle;
    else tooMany = middle;
  }
  return additions.slice(0, enough);
}

function planFile(workspace: Workspace, all: readonly [Addition, ...Addition[]]): PlannedFile[] {
  const target = targetOf(ownerOf(all[0]));
  const { path, saved } = target.source;
  const name = workspace.show(path);
  if (workspace.projectOf(dirname(path)).isCopy(path)) {
    refuseAll(all, `${name} would make \`identical\` folders differ: set \`invariants_dir\`.`);
    return [];
  }
  const textWithAll = target.textWith(all);
  const additions = thoseThatFit(workspace, target, all, textWithAll);
  refuseAll(all.slice(additions.length), `${name} would be over the limit of 1 MiB.`);
  if (additions.length === 0) return [];
  const after = additions === all ? textWithAll : target.textWith(additions);
  if (readsBack(workspace.edited([[path, after]]), additions))
    return [{ path, before: target.exists ? saved : undefined, after, additions }];
  refuseAll(additions, `${name} has a layout that leaves no safe place to add pins.`);
  return [];
}

export function planImport(workspace: Workspace, tests: readonly TestFile[]): ImportPlan {
  const rounds = tests.flatMap(({ path, assertions }) =>
    assertions.map((assertion): Round => ({ test: path, assertion })),
  );
  const byFile = groupBy(collect(workspace, rounds), ownerOf);
  const files = byFile.flatMap((additions) => planFile(workspace, additions));
  return { rounds, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}
