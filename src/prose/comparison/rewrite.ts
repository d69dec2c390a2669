/** The signal `rewritten`: a sentence that was written anew, where no clause matches another. */
import { faint, ownWordsOf, shareIn, type Difference } from "./overlap.js";
import { limitCount } from "./scope.js";
import type { Statement } from "./statement.js";

/** With less than these shares of the old and the new words in common, too little is left to compare. */
const KEPT = 0.6;
const INHERITED = 0.4;
const A_FEW = 3;

export function rewriteChanges(before: Statement, after: Statement): Difference[] {
  const missing = ownWordsOf(before, after).length;
  const isRewritten =
    missing >= A_FEW &&
    shareIn(before.content, after.content) < KEPT &&
    shareIn(after.content, before.content) < INHERITED;
  if (isRewritten) return [{ signal: "rewritten", isSure: false }];
  const hasLostLimit = missing > 0 && limitCount(after) < limitCount(before);
  return hasLostLimit ? [faint({ signal: "condition" })] : [];
}
