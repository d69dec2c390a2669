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

let sandbox: { context: { work?: () => unknown }; script: Script } | undefined;

/** Runs synchronous work, or throws a TimeoutError. A `node:vm` timeout is the only way to stop a regular expression. */
export function withinTime<T>(milliseconds: number, work: () => T): T {
  sandbox ??= { context: createContext({}), script: new Script("work()") };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: milliseconds }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") throw new TimeoutError();
    throw error;
  } finally {
    sandbox.context.work = undefined;
  }
}
