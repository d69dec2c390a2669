/**
 * A browser can stop a slow pattern only by ending its worker. The job is then run again in a new one, where that
 * step times out at once, so that the core reports it as it does under Node.
 */
import type { Job, ResultOf } from "./jobs.js";
import type { State } from "./state.js";
import type { Reply, Request } from "./worker.js";

/** The build puts the bundle of worker.ts here. */
declare const WORKER_SOURCE: string;

const SCRIPT = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const MOST_SECONDS = 60;
/** Time is counted in ticks, so that a page which was busy or asleep does not blame the worker. */
const TICK_MS = 100;

export class Runner {
  #worker?: Worker;
  #clock?: ReturnType<typeof setInterval>;

  /** A job that is still running is dropped, and never settles. */
  run<J extends Job>(job: J, state: State): Promise<ResultOf<J>> {
    if (this.#clock !== undefined) this.#end();
    return new Promise((resolve, reject) => {
      const tooSlow: number[] = [];
      let elapsed = 0;
      let timed: { step: number; until: number } | undefined;

      const fail = (message: string): void => {
        this.#end();
        reject(new Error(message));
      };
      const hear = ({ data }: MessageEvent<Reply>): void => {
        if (data.kind === "started")
          timed = { step: data.step, until: elapsed + data.milliseconds };
        else if (data.kind === "ended") timed = undefined;
        else {
          this.#stopClock();
          if (data.kind === "done") resolve(data.result as ResultOf<J>);
          else reject(new Error(data.message));
        }
      };
      const tick = (): void => {
        elapsed += TICK_MS;
        if (elapsed > MOST_SECONDS * 1000)
          fail(`This takes longer than ${MOST_SECONDS} s. Open the folder of one skill.`);
        else if (timed && elapsed > timed.until) {
          tooSlow.push(timed.step);
          this.#end();
          start();
        }
      };
      const start = (): void => {
        timed = undefined;
        this.#clock = setInterval(tick, TICK_MS);
        this.#worker ??= new Worker(SCRIPT);
        this.#worker.onmessage = hear;
        this.#worker.onerror = () => fail("This browser could not run skillpin.");
        this.#worker.postMessage({ job, state, tooSlow } satisfies Request);
      };
      start();
    });
  }

  #stopClock(): void {
    clearInterval(this.#clock);
    this.#clock = undefined;
  }

  #end(): void {
    this.#stopClock();
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
