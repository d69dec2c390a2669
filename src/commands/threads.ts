/** Shares the skills of a large run between two threads. Each takes the next skills that neither has taken. */
import { rules } from "../../rules/index.js";
import { isMarkdown } from "../document/document.js";
import { BATCH, lintEach, type Linted } from "../engine/lint.js";
import { Disk } from "../node/disk.js";
import type { Files } from "../files/files.js";
import { walk } from "../files/walk.js";
import type { SkillRef } from "../project/discovery.js";
import { namesakesAround, type Namesakes } from "../project/namesakes.js";
import type { Selection } from "../project/selection.js";
import { Workspace } from "../project/workspace.js";
import type { Progress } from "../report/progress.js";
import { SkillpinError } from "../text/errors.js";
import type { Io } from "./io.js";

/** The argument that tells the command that it is the second thread. */
export const SECOND_THREAD = "--second-thread";

/** About as many markdown files as one thread lints while another starts and warms up. */
const MIN_FILES_FOR_THREAD = 150;
/** V8's optimiser keeps a core busy for each thread until that is warm, so on two cores a second pays much later. */
const MIN_FILES_ON_TWO_CORES = 2500;

interface Task {
  readonly cwd: string;
  readonly config?: string;
  readonly skills: readonly SkillRef[];
  readonly namesakes: Namesakes;
  /** The count of skills taken, in shared memory. */
  readonly taken: Int32Array;
}

type Share = [index: number, linted: Linted][];

const coreCount = (): number => process.getBuiltinModule("node:os").availableParallelism();

function holdsMarkdown(files: Files, skills: readonly SkillRef[], least: number): boolean {
  let count = 0;
  for (const { folder } of skills) {
    for (const { entries } of walk(files, folder))
      count += entries.filter(({ name }) => isMarkdown(name)).length;
    if (count >= least) return true;
  }
  return false;
}

/** Whether the run is large enough for a second thread, unless SKILLPIN_THREADS decides. */
export function usesThread(
  { files }: Workspace,
  { skills }: Selection,
  { env, script }: Io,
): boolean {
  const forced = env.SKILLPIN_THREADS;
  if (forced && forced !== "1" && forced !== "2")
    throw new SkillpinError(`SKILLPIN_THREADS must be 1 or 2, not ${forced}.`);
  if (script === undefined || skills.length < 2) return false;
  if (forced) return forced === "2";
  if (!holdsMarkdown(files, skills, MIN_FILES_FOR_THREAD)) return false;
  const cores = coreCount();
  return cores === 2 ? holdsMarkdown(files, skills, MIN_FILES_ON_TWO_CORES) : cores > 2;
}

/** @param onTaken Called with the count of skills that were taken before this thread's next ones. */
function lintShare(
  workspace: Workspace,
  { skills, taken }: Task,
  onTaken?: (before: number) => void,
): Share {
  const share: Share = [];
  for (;;) {
    // Less is taken at a time as the end nears, so that the two finish together.
    const count = Math.min(
      BATCH.skills,
      Math.max(1, (skills.length - Atomics.load(taken, 0)) >> 3),
    );
    const from = Atomics.add(taken, 0, count);
    if (from >= skills.length) return share;
    onTaken?.(from);
    lintEach(workspace, skills.slice(from, from + count), rules).forEach((linted, i) =>
      share.push([from + i, linted]),
    );
  }
}

/** A skill that the second thread took and did not hand back, for any reason, is linted here. */
export async function lintInTwoThreads(
  workspace: Workspace,
  { skills }: Selection,
  { config, script, progress }: { config?: string; script: string; progress: Progress },
): Promise<Linted[]> {
  const worker = new (process.getBuiltinModule("node:worker_threads").Worker)(script, {
    argv: [SECOND_THREAD],
  });
  const handedBack = new Promise<Share>((resolve) => {
    const nothing = (): void => resolve([]);
    worker
      .on("message", resolve)
      .on("messageerror", nothing)
      .on("error", nothing)
      .on("exit", nothing);
  });
  try {
    // Worked out here, once, while the other thread starts.
    for (const { folder } of skills) namesakesAround(workspace, folder);
    const { cwd, namesakes } = workspace;
    const task: Task = {
      cwd,
      config,
      skills,
      namesakes,
      taken: new Int32Array(new SharedArrayBuffer(4)),
    };
    worker.postMessage(task);
    const own = lintShare(workspace, task, progress.reach);
    const linted = new Map([...own, ...(own.length < skills.length ? await handedBack : [])]);
    return skills.flatMap((ref, index) => linted.get(index) ?? lintEach(workspace, [ref], rules));
  } finally {
    void worker.terminate();
  }
}

export function runSecondThread(): void {
  const port = process.getBuiltinModule("node:worker_threads").parentPort;
  port?.once("message", (task: Task) => {
    const workspace = new Workspace(new Disk(), task.cwd, task.config);
    task.namesakes.forEach((names, root) => workspace.namesakes.set(root, names));
    port.postMessage(lintShare(workspace, task));
  });
}
