/** What became of each assertion and each test file. */
import type { Workspace } from "../../project/workspace.js";
import { groupBy } from "../../text/groups.js";
import type { TestFile } from "../assertion.js";
import type { Addition, Round } from "./addition.js";
import type { ImportPlan, PlannedFile } from "./plan.js";
import { isPinnedPresence, loads, looseEnd, pinnedPaths } from "./reliances.js";

export interface TestLine {
  readonly path: string;
  readonly line: number;
}

export interface Skipped extends TestLine {
  readonly reason: string;
}

export interface WrittenFile {
  readonly path: string;
  readonly created: boolean;
  readonly pins: number;
  readonly budgets: number;
  /** Entries of `identical`. */
  readonly copies: number;
}

export interface ImportResult {
  readonly imported: readonly TestLine[];
  readonly skipped: readonly Skipped[];
  /** The assertions about something other than a file's text. */
  readonly other: readonly TestLine[];
  /** The test files that cannot be read or do not parse. */
  readonly problems: readonly Skipped[];
  readonly written: readonly WrittenFile[];
  /** The test files that assert nothing but what pins now hold. */
  readonly deletable: readonly string[];
  /** The test files whose assertions were all imported, but which are needed for something else. */
  readonly kept: readonly Skipped[];
}

const isOther = ({ assertion }: Round): boolean => assertion.translation.kind === "other";

const hasDrafts = ({ assertion: { translation } }: Round): boolean =>
  translation.kind === "drafts" && translation.drafts.length > 0;

/** Why an assertion is not wholly held by pins, over every time that it was reached. */
function reasonToSkip(rounds: readonly Round[]): string | undefined {
  for (const { assertion, refusal } of rounds) {
    if (assertion.translation.kind === "skipped") return assertion.translation.reason;
    if (refusal !== undefined) return refusal;
  }
  if (rounds.some(isOther)) return "It also checks something other than a file's text.";
  return rounds.some(hasDrafts) ? undefined : "It checks nothing today.";
}

function summarise(workspace: Workspace, { path, before, additions }: PlannedFile): WrittenFile {
  const count = (kind: Addition["kind"]): number =>
    additions.filter((each) => each.kind === kind).length;
  return {
    path: workspace.show(path),
    created: before === undefined,
    pins: count("pin"),
    budgets: count("budget"),
    copies: count("copies"),
  };
}

/** Why a test file is still needed, though all of its assertions were imported. */
function reasonToKeep(
  workspace: Workspace,
  test: TestFile,
  tests: readonly TestFile[],
  pinned: ReadonlySet<string>,
): Omit<Skipped, "path"> | undefined {
  const user = tests.find((each) => loads(each, test.path));
  const asHelper = user && { line: 1, reason: `${workspace.show(user.path)} imports it` };
  return looseEnd(workspace, test, pinned) ?? asHelper;
}

function sortAssertions(
  workspace: Workspace,
  tests: readonly TestFile[],
  allRounds: readonly Round[],
  pinned: ReadonlySet<string>,
): Pick<ImportResult, "imported" | "skipped" | "other"> {
  const imported: TestLine[] = [];
  const skipped: Skipped[] = [];
  const other: TestLine[] = [];
  for (const test of tests) {
    const ofTest = allRounds.filter((round) => round.test === test.path);
    const inOrder = ofTest.toSorted((a, b) => a.assertion.line - b.assertion.line);
    for (const rounds of groupBy(inOrder, ({ assertion }) => assertion.line)) {
      const at = { path: workspace.show(test.path), line: rounds[0].assertion.line };
      const reason = reasonToSkip(rounds);
      if (rounds.every(isOther))
        (isPinnedPresence(test, at.line, rounds.length, pinned) ? imported : other).push(at);
      else if (reason === undefined) imported.push(at);
      else skipped.push({ ...at, reason });
    }
  }
  return { imported, skipped, other };
}

export function resultOf(
  workspace: Workspace,
  tests: readonly TestFile[],
  { rounds, files }: ImportPlan,
): ImportResult {
  const pinned = pinnedPaths(rounds);
  const { imported, skipped, other } = sortAssertions(workspace, tests, rounds, pinned);
  const problems = tests.flatMap(({ path, problem }) =>
    problem ? { path: workspace.show(path), line: problem.line, reason: problem.cause } : [],
  );
  const needed = new Set([...skipped, ...other, ...problems].map(({ path }) => path));
  const whole = new Set(imported.map(({ path }) => path).filter((path) => !needed.has(path)));
  const kept = tests.flatMap((test): Skipped[] => {
    const path = workspace.show(test.path);
    const cause = whole.has(path) && reasonToKeep(workspace, test, tests, pinned);
    return cause ? [{ path, ...cause }] : [];
  });
  const deletable = [...whole].filter((path) => !kept.some((each) => each.path === path));
  const written = files.map((file) => summarise(workspace, file));
  return { imported, skipped, other, problems, written, deletable, kept };
}
