/** The run cannot go on: a bad skillpin.yaml, a path that does not exist, or no skills. The message is for the user. */
export class SkillpinError extends Error {
  override readonly name = "SkillpinError";
}

/** Undefined where the work would have stopped the run. Any other error is a fault of ours, and is not hidden. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof SkillpinError) return undefined;
    throw error;
  }
}
