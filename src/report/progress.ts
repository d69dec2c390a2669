import { figure } from "../text/messages.js";

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR = "\r\u001b[K";

export interface Progress {
  advance(): void;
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
  return {
    advance() {
      done++;
      if (!draw || now() < nextAt) return;
      [nextAt, isShown] = [now() + REDRAW_MS, true];
      draw(`${CLEAR}Checked ${figure(done)} of ${figure(total)} skills…`);
    },
    clear() {
      if (isShown) draw?.(CLEAR);
      isShown = false;
    },
  };
}
