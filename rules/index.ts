import type { ChangeRule } from "../src/change/review.js";
import { argumentSubstitution } from "./argument-substitution/index.js";
import { boundaryPastCut } from "./boundary-past-cut/index.js";
import { brokenReference } from "./broken-reference/index.js";
import { brokenScript } from "./broken-script/index.js";
import { byteBudget } from "./byte-budget.js";
import { conflictMarker } from "./conflict-marker.js";
import { duplicateName } from "./duplicate-name.js";
import { enforcedBy } from "./enforced-by.js";
import { forbiddenPhrase } from "./forbidden-phrase.js";
import { frontOfFile } from "./front-of-file.js";
import { frontmatter } from "./frontmatter/index.js";
import { hiddenCharacter } from "./hidden-character.js";
import { identicalFiles } from "./identical-files/index.js";
import { invalidInvariants } from "./invalid-invariants.js";
import { listingBudget } from "./listing-budget.js";
import { loadTimeCommand } from "./load-time-command.js";
import { manifest } from "./manifest/index.js";
import { notation } from "./notation.js";
import { order } from "./order.js";
import { placeholder } from "./placeholder/index.js";
import { policy } from "./policy.js";
import { removedGuard } from "./removed-guard.js";
import { requiredCondition } from "./required-condition.js";
import { requiredPhrase } from "./required-phrase.js";
import { requiredRead } from "./required-read.js";
import { requiredSection } from "./required-section.js";
import { sharedBlock } from "./shared-block.js";
import { skillLocation } from "./skill-location.js";
import { staleException } from "./stale-exception.js";
import { suspiciousPin } from "./suspicious-pin/index.js";
import { tokenBudget } from "./token-budget/index.js";
import { toolRecipe } from "./tool-recipe.js";
import { unclosedFence } from "./unclosed-fence/index.js";
import { unknownCall } from "./unknown-call/index.js";
import { unreachableReference } from "./unreachable-reference.js";
import { unreadableFile } from "./unreadable-file.js";
import { unusedSuppression } from "./unused-suppression.js";
import { weakenedInvariant } from "./weakened-invariant.js";

/** By id. The order decides no finding. */
export const rules: readonly ChangeRule[] = [
  argumentSubstitution,
  boundaryPastCut,
  brokenReference,
  brokenScript,
  byteBudget,
  conflictMarker,
  duplicateName,
  enforcedBy,
  forbiddenPhrase,
  frontOfFile,
  frontmatter,
  hiddenCharacter,
  identicalFiles,
  invalidInvariants,
  listingBudget,
  loadTimeCommand,
  manifest,
  notation,
  order,
  placeholder,
  policy,
  removedGuard,
  requiredCondition,
  requiredPhrase,
  requiredRead,
  requiredSection,
  sharedBlock,
  skillLocation,
  staleException,
  suspiciousPin,
  tokenBudget,
  toolRecipe,
  unclosedFence,
  unknownCall,
  unreachableReference,
  unreadableFile,
  unusedSuppression,
  weakenedInvariant,
];
