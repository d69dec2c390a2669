/** Whether a guard that lost its sentence is still stated by another, as when one of two copies goes. */
import { WordIndex } from "../compare/word-index.js";
import { isUnderOtherHeading } from "../passages/passage.js";
import { passagesIn } from "../passages/passages.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { compareWording } from "../prose/compare.js";
import { isLive, sentencesOf, type SubjectComparison } from "../follow/comparison.js";
import { contains } from "../text/span.js";
import { contextChange } from "./placement.js";
import { kindOf } from "./sentence-change.js";

/** A sentence with less of a guard's words is likely to be another rule of the same family. */
const SAME_RULE = 0.9;

/** Whether the guard's section is no more, and all that is left of it stands in that of `now`. */
function hasJoined(comparison: SubjectComparison, guard: Passage, now: Passage): boolean {
  const { document, section } = now;
  if (!section || !guard.section) return false;
  const left = passagesIn(guard.document, guard.section).flatMap((old) =>
    comparison.successorsOf(old),
  );
  return (
    left.length > 0 && left.every((each) => each.document === document && contains(section, each))
  );
}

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
      .some((old) => isUnderOtherHeading(old, guard) && !contextChange(comparison, { old, now })) &&
    !hasJoined(comparison, guard, now);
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
