import type { ChangeRule } from "../src/change/review.js";
import { argumentSubstitution } from "./argument-substitution.js";
import { boundaryPastCut } from "./boundary-past-cut.js";
import { brokenReference } from "./broken-reference/index.js";
import { byteBudget } from "./byte-budget.js";
import { duplicateName } from "./duplicate-name.js";
import { enforcedBy } from "./enforced-by.js";
import { forbiddenPhrase } from "./forbidden-phrase.js";
import { frontOfFile } from "./front-of-file.js";
import { frontmatter } from "./frontmatter/index.js";
import { invalidInvariants } from "./invalid-invariants.js";
import { notation } from "./notation.js";
import { order } from "./order.js";
import { placeholder } from "./placeholder.js";
import { policy } from "./policy.js";
import { removedGuard } from "./removed-guard.js";
import { requiredCondition } from "./required-condition.js";
import { requiredPhrase } from "./required-phrase.js";
import { requiredRead } from "./required-read.js";
import { requiredSection } from "./required-section.js";
import { sharedBlock } from "./shared-block.js";
import { skillLocation } from "./skill-location.js";
import { staleException } from "./stale-exception.js";
import { tokenBudget } from "./token-budget.js";
import { toolRecipe } from "./tool-recipe.js";
import { unreadableFile } from "./unreadable-file.js";
import { unusedSuppression } from "./unused-suppression.js";
import { weakenedInvariant } from "./weakened-invariant.js";

/** In the order that they run. */
export const rules: readonly ChangeRule[] = [
  invalidInvariants,
  requiredPhrase,
  forbiddenPhrase,
  requiredCondition,
  requiredSection,
  requiredRead,
  order,
  frontOfFile,
  notation,
  enforcedBy,
  byteBudget,
  tokenBudget,
  boundaryPastCut,
  sharedBlock,
  policy,
  staleException,
  toolRecipe,
  frontmatter,
  skillLocation,
  duplicateName,
  argumentSubstitution,
  brokenReference,
  placeholder,
  weakenedInvariant,
  removedGuard,
  // Last, since these report on what the others silenced, and tried to read.
  unusedSuppression,
  unreadableFile,
];
