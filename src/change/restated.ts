/** Whether a guard that lost its sentence is still stated by another, as when one of two copies goes. */
import { WordIndex } from "../compare/word-index.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { compareWording } from "../prose/compare.js";
import { isLive, sentencesOf, type SubjectComparison } from "../follow/comparison.js";
import { contains } from "../text/span.js";
import { contextChange } from "./placement.js";
import { kindOf } from "./sentence-change.js";

/** A sentence with less of a guard's words is likely to be another rule of the same family. */
const SAME_RULE = 0.9;

/** A heading above the guard's own governs it too. */
const isUnderOtherHeading = ({ document, section }: Passage, guard: Passage): boolean =>
  document === guard.document && section !== undefined && !contains(section, guard);

export function restatementTest(comparison: SubjectComparison): (guard: Passage) => boolean {
  const main = comparison.is?.main;
  const changed = sentencesOf(comparison.changed.after);
  const sentences = [...new Set([...changed, ...(main ? sentencesIn(main) : [])])].filter(isLive);
  const rules = sentences.filter((each) => kindOf(each) !== "prose");
  const index = new WordIndex(rules, sentences);
  // A copy in another reference does not reach those who read only this file.
  const isReadWith = (guard: Passage, other: Passage): boolean =>
    other.document === main || comparison.fileOf(other) === comparison.fileOf(guard);
  // A copy that stays under another heading never spoke for this one.
  const staysElsewhere = (guard: Passage, now: Passage): boolean =>
    comparison
      .sourcesOf(now)
      .some((old) => isUnderOtherHeading(old, guard) && !contextChange(comparison, { old, now }));
  const states = (guard: Passage, other: Passage): boolean =>
    isReadWith(guard, other) &&
    !comparison.successorsOf(guard).includes(other) &&
    index.share(guard.words, other.words) >= SAME_RULE &&
    compareWording(guard, [other]).signals.length === 0 &&
    !staysElsewhere(guard, other);
  // One "Stop." cannot stand in for another.
  return (guard) =>
    guard.words.size > 1 && index.nearest(guard.words).some((other) => states(guard, other));
}
