/** The signal `rewritten`: a sentence that was written anew, where no clause matches another. */
import { ownWordsOf, shareIn, type Difference } from "./overlap.js";
import type { Statement } from "./statement.js";

/** With less than these shares of the old and the new words in common, too little is left to compare. */
const KEPT = 0.6;
const INHERITED = 0.4;
const A_FEW = 3;

export function rewriteChanges(before: Statement, after: Statement): Difference[] {
  const isRewritten =
    ownWordsOf(before, after).length >= A_FEW &&
    shareIn(before.content, after.content) < KEPT &&
    shareIn(after.content, before.content) < INHERITED;
  return isRewritten ? [{ signal: "rewritten", isSure: false }] : [];
}
