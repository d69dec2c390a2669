/** The signals `condition` and `exception`: whether an order still covers the same cases. */
import * as english from "../vocabulary.js";
import {
  counterpartOf,
  edgesOf,
  faint,
  gapsOf,
  JOINER,
  isFew,
  ownGapsOf,
  ownWordsOf,
  shareIn,
  type Difference,
  type Gap,
} from "./overlap.js";
import { isGuard, isLimit, limitCount, phrase, type Part, type Statement } from "./statement.js";

const HEDGE = phrase(english.HEDGES);
const ONLY = phrase(english.EXCLUSIVE_WORDS);
const SEQUENCE = phrase(english.DEADLINE_WORDS, english.SEQUENCE_WORDS);
const NARROWING = phrase(english.NARROWING_WORDS);

const count = (prose: string, words: RegExp): number => prose.match(words)?.length ?? 0;

/** What a part limits: the order of its clause or, if that has none or is an aside, the nearest. */
function orderOf(part: Part, { parts }: Statement): Part | undefined {
  const orders = parts.filter(
    ({ role, content, isAside }) => role === "order" && content.length > 0 && !isAside,
  );
  const own = orders.find(({ clause }) => clause === part.clause);
  return own ?? orders.findLast(({ start }) => start < part.start) ?? orders[0];
}

/** The limits of `one` that `other` lacks or has changed, on orders that both give. */
function limitsOnlyIn(one: Statement, other: Statement): Part[] {
  const gaps = ownGapsOf(one, other);
  const hasFewer = limitCount(other) < limitCount(one);
  const keepsSequence = count(other.prose, SEQUENCE) > 0;
  return one.parts.filter(isLimit).filter((part) => {
    const order = orderOf(part, one);
    if (!order || shareIn(order.content, other.content) < 0.6) return false;
    // An aside on one item of a list limits that item, and may have come or gone with it.
    const isWholeAside = one.prose[part.start - 1] === "(";
    if (part.isAside && part.role === "condition" && !(isWholeAside && isGuard(order)))
      return false;
    if (english.DEADLINE_WORDS.includes(part.words[0]?.text ?? "") && !keepsSequence) return true;
    // "If so" points back at words that are compared where they stand.
    if (/^if so\b/i.test(part.prose) && gaps.length === 0) return false;
    if (part.content.length === 0) return hasFewer;
    const own = gaps.filter((gap) => gap.part === part);
    const missing = own.flatMap((gap) => gap.words).length / part.content.length;
    if (hasFewer) return missing >= 0.5;
    // Where much else was reworded, other words in a condition are most often a paraphrase.
    if (own.length < gaps.length) return false;
    return own.some(isWholeTerm) || (own.every(isSwap) && missing >= 0.5);
  });
}

const isSwap = ({ words, replacement }: Gap): boolean =>
  Math.abs(words.length - replacement.length) <= 1 && replacement.length > 0;
/** The second half of "if it fails and the user is away" */
const isWholeTerm = (gap: Gap): boolean =>
  gap.replacement.length === 0 && /\b(?:and|or)\b/i.test(edgesOf(gap)[0]);

/** Whether words came or went with none in their place. */
const hasTermChange = (before: Statement, after: Statement): boolean =>
  [...gapsOf(before, after), ...gapsOf(after, before)].some((gap) => gap.replacement.length === 0);

/** "Never push on Fridays", "Only delete a branch that is merged" */
function narrowingsOnlyIn(one: Statement, other: Statement): Part[] {
  const narrows = (gap: Gap): boolean => {
    const { part, words, replacement } = gap;
    const order = orderOf(part, one);
    if (!order || part.role === "remark" || replacement.length > 0) return false;
    if (part.isAside && words[0] !== part.content[0]) return false;
    const [left, right] = edgesOf(gap);
    const isWholePhrase = right.trim() !== "" || words.at(-1) === part.content.at(-1);
    if (!isWholePhrase || count(left, NARROWING) === 0 || JOINER.test(left)) return false;
    const rest = order.content.filter((word) => !words.includes(word));
    const twin = counterpartOf({ ...order, content: rest }, other);
    const isFirm = (clause: Part): boolean => isGuard(clause) || count(clause.prose, ONLY) > 0;
    return twin !== undefined && shareIn(rest, other.content) === 1 && [order, twin].some(isFirm);
  };
  return gapsOf(one, other)
    .filter(narrows)
    .map(({ part }) => part);
}

/** "Write only to the drafts" and "write to the drafts" */
function exclusionsOnlyIn(one: Statement, other: Statement): Part[] {
  if (count(other.prose, ONLY) >= count(one.prose, ONLY)) return [];
  const isRestated = other.parts.some(({ role }) => role === "exception");
  return one.parts.filter(
    (part) =>
      !isRestated && !part.isAside && count(part.prose, ONLY) > 0 && counterpartOf(part, other),
  );
}

export function conditionChanges(before: Statement, after: Statement): Difference[] {
  const lost = [...limitsOnlyIn(before, after), ...narrowingsOnlyIn(before, after)];
  const gained = [
    ...limitsOnlyIn(after, before).filter(({ role }) => role === "condition"),
    ...narrowingsOnlyIn(after, before),
  ];
  const exclusions = exclusionsOnlyIn(before, after);
  if (lost.length + gained.length + exclusions.length === 0) return [];
  const hasGuard = before.parts.some(isGuard);
  const isSameGuard = hasGuard && gapsOf(before, after).every(({ part }) => isLimit(part));
  const hasAsManyLimits = limitCount(before) === limitCount(after);
  // Other words in a condition most often name the same thing. "Otherwise" stands for the last one.
  const isRestated =
    (!hasGuard && hasAsManyLimits && !hasTermChange(before, after)) ||
    (/^otherwise\b/.test(after.text) && !/^otherwise\b/.test(before.text));
  const signal = "condition";
  // Where other words changed too, conditions come and go with the phrasing.
  function judge(isOnlyChange: boolean): Difference {
    if (isRestated || !(isOnlyChange || isSameGuard)) return faint({ signal });
    return { signal, isSure: isOnlyChange || !hasAsManyLimits };
  }
  const differences: Difference[] = [];
  if (lost.length > 0) differences.push(judge(isFew(ownWordsOf(after, before))));
  if (gained.length > 0) differences.push(judge(isFew(ownWordsOf(before, after))));
  if (exclusions.length > 0) {
    const isMostlyKept = shareIn(before.content, after.content) >= 0.7;
    differences.push(isMostlyKept ? { signal, isSure: true } : faint({ signal }));
  }
  return differences;
}

export function exceptionChanges(before: Statement, after: Statement): Difference[] {
  const hasNewHedge = count(after.prose, HEDGE) > count(before.prose, HEDGE);
  const hedgesOldOrder = (part: Part): boolean => {
    const order = count(part.prose, HEDGE) > 0 ? orderOf(part, after) : undefined;
    return order !== undefined && before.parts.some((old) => counterpartOf(old, after) === order);
  };
  return [
    ...limitsOnlyIn(after, before).filter(({ role }) => role === "exception"),
    ...(hasNewHedge ? after.parts.filter(hedgesOldOrder) : []),
  ].map(() => ({ signal: "exception", isSure: true }));
}
