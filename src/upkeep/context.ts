import type { PinContext } from "../pins/result.js";

/** A skill as its pins see it, with some parts replaced. */
export const contextOf = (skill: PinContext, changes: Partial<PinContext>): PinContext => ({
  paths: skill.paths,
  workspace: skill.workspace,
  lineEndings: skill.lineEndings,
  has: (file) => skill.has(file),
  isBinary: (file) => skill.isBinary(file),
  cutOf: (document) => skill.cutOf(document),
  document: (file) => skill.document(file),
  ...changes,
});
