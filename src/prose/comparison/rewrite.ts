/** What can still be said of a sentence that was written anew, where no clause matches another. */
import { gapsOf, isRename, type Difference } from "./overlap.js";
import { limitCount } from "./scope.js";
import type { Statement } from "./statement.js";

/** With this share of its words missing, too little is left of a sentence to compare. */
const MOST = 0.7;
const A_FEW = 3;

export function rewriteChanges(before: Statement, after: Statement): Difference[] {
  const gaps = gapsOf(before, after).filter((gap) => !isRename(gap));
  const missing = gaps.flatMap(({ words }) => words).length;
  if (missing > 0 && limitCount(after) < limitCount(before))
    return [{ signal: "condition", isSure: false }];
  const isRewritten = missing >= A_FEW && missing >= MOST * before.content.length;
  return isRewritten ? [{ signal: "rewritten", isSure: false }] : [];
}
