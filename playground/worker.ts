/** Runs one job at a time, and tells the page when work with a time limit starts and ends. */
import { TimeoutError } from "../src/text/limits.js";
import { PORTABLE, type Runtime } from "../src/text/runtime.js";
import { JOBS, type Job, type ResultOf } from "./jobs.js";
import type { State } from "./state.js";

export interface Request {
  readonly job: Job;
  readonly state: State;
  /** The timed steps that an earlier try was ended in. A job numbers its steps alike each time. */
  readonly tooSlow: readonly number[];
}

export type Reply =
  | { readonly kind: "started"; readonly step: number; readonly milliseconds: number }
  | { readonly kind: "ended" }
  | { readonly kind: "done"; readonly result: ResultOf<Job> }
  | { readonly kind: "failed"; readonly message: string };

const reply = (message: Reply): void => postMessage(message);

function watchedRuntime(tooSlow: readonly number[]): Runtime {
  let step = 0;
  return {
    ...PORTABLE,
    withinTime(milliseconds, work) {
      if (tooSlow.includes(++step)) throw new TimeoutError();
      reply({ kind: "started", step, milliseconds });
      try {
        return work();
      } finally {
        reply({ kind: "ended" });
      }
    },
  };
}

onmessage = async ({ data: { job, state, tooSlow } }: MessageEvent<Request>) => {
  try {
    reply({ kind: "done", result: await JOBS[job](state, watchedRuntime(tooSlow)) });
  } catch (error) {
    reply({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }
};
