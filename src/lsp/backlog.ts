/** Holds slow work back until the messages that piled up during the last piece have been read. */
import { setImmediate as nextTurn } from "node:timers/promises";

/** The connection hands over one message a turn, and a message takes a few turns to get through it. */
const QUIET_TURNS = 5;

export class Backlog {
  readonly #jobs: (() => void)[] = [];
  #quietTurns = 0;
  #isWorking = false;

  noteMessage(): void {
    this.#quietTurns = 0;
  }

  /** Runs `work` once no message is waiting. Urgent work goes ahead of the rest. */
  run<T>(work: () => T, { isUrgent = false } = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      const job = (): void => {
        try {
          resolve(work());
        } catch (error) {
          reject(error);
        }
      };
      if (isUrgent) this.#jobs.unshift(job);
      else this.#jobs.push(job);
      if (!this.#isWorking) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    while (this.#jobs.length > 0) {
      for (this.#quietTurns = 0; this.#quietTurns < QUIET_TURNS; this.#quietTurns++)
        await nextTurn();
      this.#jobs.shift()?.();
    }
    this.#isWorking = false;
  }
}
