import { createContext, Script } from "node:vm";

export const LIMITS = {
  fileBytes: 1024 * 1024,
  frontmatterBytes: 32 * 1024,
  nesting: 100,
  parseMs: 10_000,
  patternMs: 1000,
} as const;

/** A file that cannot be linted. The message completes "Cannot lint this file: ...". */
export class UnreadableError extends Error {
  constructor(
    message: string,
    readonly help: string,
    readonly line = 1,
  ) {
    super(message);
  }
}

export class TimeoutError extends Error {}

let isInBatch = false;
let sandbox: { context: { work?: () => unknown }; script: Script } | undefined;

/** Runs synchronous work, or throws a TimeoutError. A `node:vm` timeout is the only way to stop a regular expression. */
export function withinTime<T>(milliseconds: number, work: () => T): T {
  if (isInBatch) return work();
  sandbox ??= { context: createContext({}), script: new Script("work()") };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: milliseconds }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT")
      throw new TimeoutError();
    throw error;
  } finally {
    sandbox.context.work = undefined;
  }
}

/**
 * As `items.map(work)`, for work that calls `withinTime`. Each timer starts a thread, so the items first run together
 * under one, at the shortest limit. An item that is cut off runs again alone, under its own timers.
 */
export function mapWithinTime<T, U>(items: readonly T[], work: (item: T) => U): U[] {
  if (isInBatch) return items.map(work);
  const results: U[] = [];
  while (results.length < items.length) {
    try {
      withinTime(LIMITS.patternMs, () => {
        isInBatch = true;
        while (results.length < items.length) results.push(work(items[results.length]!));
      });
    } catch (error) {
      if (!(error instanceof TimeoutError)) throw error;
    } finally {
      isInBatch = false;
    }
    if (results.length < items.length) results.push(work(items[results.length]!));
  }
  return results;
}
