/** The run cannot go on: a bad skillpin.yaml, a path that does not exist, or no skills. The message is for the user. */
export class SkillpinError extends Error {
  override readonly name = "SkillpinError";
}
