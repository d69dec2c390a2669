import { createContext, Script } from "node:vm";
import { LIMITS, TimeoutError } from "../text/limits.js";

/** Time limits for synchronous work. A `node:vm` timeout is the only way to stop a regular expression. */
export class Timer {
  #isInBatch = false;
  #sandbox?: { context: { work?: () => unknown }; script: Script };

  within<T>(milliseconds: number, work: () => T): T {
    if (this.#isInBatch) return work();
    this.#sandbox ??= { context: createContext({}), script: new Script("work()") };
    const { context, script } = this.#sandbox;
    context.work = work;
    try {
      return script.runInContext(context, { timeout: milliseconds }) as T;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT")
        throw new TimeoutError();
      throw error;
    } finally {
      context.work = undefined;
    }
  }

  /**
   * Each timeout starts a thread, so the items first run together under one, at the shortest limit. An item that is
   * cut off runs again alone, under its own timeouts.
   */
  map<T, U>(items: readonly T[], work: (item: T) => U): U[] {
    if (this.#isInBatch) return items.map((item) => work(item));
    const results: U[] = [];
    while (results.length < items.length) {
      try {
        this.within(LIMITS.patternMs, () => {
          this.#isInBatch = true;
          while (results.length < items.length) results.push(work(items[results.length]!));
        });
      } catch (error) {
        if (!(error instanceof TimeoutError)) throw error;
      } finally {
        this.#isInBatch = false;
      }
      if (results.length < items.length) results.push(work(items[results.length]!));
    }
    return results;
  }
}
