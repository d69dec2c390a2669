/** The signal `rewritten`: a sentence that was written anew, where no clause matches another. */
import { faint, ownWordsOf, shareIn, type Difference } from "./overlap.js";
import { limitCount, type Statement } from "./statement.js";

/** With less than these shares of the old and the new words in common, too little is left to compare. */
const KEPT = 0.6;
const INHERITED = 0.4;
/** With this share of its words missing, a sentence is in doubt even if it was only cut. */
const MOST = 0.7;
const A_FEW = 3;

export function rewriteChanges(before: Statement, after: Statement): Difference[] {
  const missing = ownWordsOf(before, after).length;
  if (missing >= A_FEW && shareIn(before.content, after.content) < KEPT) {
    const signal = "rewritten";
    const isNew = shareIn(after.content, before.content) < INHERITED;
    if (isNew) return [{ signal, isSure: false }];
    if (missing >= MOST * before.content.length) return [faint({ signal })];
  }
  const hasLostLimit = missing > 0 && limitCount(after) < limitCount(before);
  return hasLostLimit ? [faint({ signal: "condition" })] : [];
}
