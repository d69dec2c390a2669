/** The signals `condition` and `exception`: whether an order still covers the same cases. */
import * as english from "../vocabulary.js";
import {
  addsLittle,
  counterpartOf,
  edgesOf,
  gapsOf,
  JOINER,
  ownGapsOf,
  shareIn,
  type Difference,
  type Gap,
} from "./overlap.js";
import {
  countIn,
  isGuard,
  isLimit,
  limitCount,
  phrase,
  type Part,
  type Statement,
} from "./statement.js";

const HEDGE = phrase(english.HEDGES);
const ONLY = phrase(english.EXCLUSIVE_WORDS);
const SEQUENCE = phrase(english.DEADLINE_WORDS, english.SEQUENCE_WORDS);
const NARROWING = phrase(english.NARROWING_WORDS);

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
  return one.parts.filter(isLimit).filter((part) => {
    const order = orderOf(part, one);
    if (!order || shareIn(order.content, other.content) < 0.6) return false;
    const isDeadline = english.DEADLINE_WORDS.includes(part.words[0]?.text ?? "");
    if (isDeadline && countIn(other, SEQUENCE) === 0) return true;
    const own = gaps.filter((gap) => gap.part === part);
    const isMostlyGone = 2 * own.flatMap((gap) => gap.words).length >= part.content.length;
    if (limitCount(other) < limitCount(one)) return isMostlyGone;
    // Other words in a condition are most often a paraphrase, so they count only in a guard that is otherwise the same.
    if (own.length === 0 || own.length < gaps.length) return false;
    return own.some(isWholeTerm) || (isMostlyGone && isGuard(order));
  });
}

/** The second half of "if it fails and the user is away" */
const isWholeTerm = (gap: Gap): boolean =>
  gap.replacement.length === 0 && JOINER.test(edgesOf(gap)[0]);

/** "Never push on Fridays", "Never delete a branch that is merged" */
function narrowingsOnlyIn(one: Statement, other: Statement): Gap[] {
  return gapsOf(one, other).filter((gap) => {
    const { part, words, replacement } = gap;
    if (!isGuard(part) || replacement.length > 0) return false;
    const [left, right] = edgesOf(gap);
    const isWholePhrase = right.trim() !== "" || words.at(-1) === part.content.at(-1);
    const rest = part.content.filter((word) => !words.includes(word));
    return isWholePhrase && left.search(NARROWING) >= 0 && shareIn(rest, other.content) === 1;
  });
}

/** "Write only to the drafts" became "write to the drafts". */
const losesOnly = (before: Statement, after: Statement): boolean =>
  countIn(after, ONLY) < countIn(before, ONLY) &&
  shareIn(before.content, after.content) >= 0.7 &&
  !after.parts.some(({ role }) => role === "exception");

export function conditionChanges(before: Statement, after: Statement): Difference[] {
  const lost = [...limitsOnlyIn(before, after), ...narrowingsOnlyIn(before, after)];
  const gained = [
    ...limitsOnlyIn(after, before).filter(({ role }) => role === "condition"),
    ...narrowingsOnlyIn(after, before),
  ];
  // Where other words changed too, conditions come and go with the phrasing.
  const isOnlyChange =
    (lost.length > 0 && addsLittle(after, before)) ||
    (gained.length > 0 && addsLittle(before, after));
  if (isOnlyChange || losesOnly(before, after)) return [{ signal: "condition", isSure: true }];
  const isSameGuard =
    before.parts.some(isGuard) && gapsOf(before, after).every(({ part }) => isLimit(part));
  if (!isSameGuard || lost.length + gained.length === 0) return [];
  return [{ signal: "condition", isSure: limitCount(before) !== limitCount(after) }];
}

export function exceptionChanges(before: Statement, after: Statement): Difference[] {
  const hedgesOldOrder = (part: Part): boolean => {
    const order = countIn(part, HEDGE) > 0 ? orderOf(part, after) : undefined;
    return order !== undefined && before.parts.some((old) => counterpartOf(old, after) === order);
  };
  const isHedged =
    countIn(after, HEDGE) > countIn(before, HEDGE) && after.parts.some(hedgesOldOrder);
  const isExcepted = limitsOnlyIn(after, before).some(({ role }) => role === "exception");
  return isHedged || isExcepted ? [{ signal: "exception", isSure: true }] : [];
}
