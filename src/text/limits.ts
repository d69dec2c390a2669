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
