import { figure } from "../text/messages.js";

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR = "\r\u001b[K";

export interface Progress {
  advance(): void;
  /** Sets the count, for work that is done in more than one place. */
  reach(count: number): void;
  /** Takes the line away, before anything else is printed. */
  clear(): void;
}

/** A line that counts skills, once a run has lasted long enough to wonder about. */
export function progressOf(
  total: number,
  draw: ((text: string) => void) | undefined,
  now: () => number = Date.now,
): Progress {
  let [done, nextAt, isShown] = [0, now() + QUIET_MS, false];
  function reach(count: number): void {
    done = count;
    if (!draw || now() < nextAt) return;
    [nextAt, isShown] = [now() + REDRAW_MS, true];
    draw(`${CLEAR}Checked ${figure(done)} of ${figure(total)} skills…`);
  }
  return {
    advance: () => reach(done + 1),
    reach,
    clear() {
      if (isShown) draw?.(CLEAR);
      isShown = false;
    },
  };
}
