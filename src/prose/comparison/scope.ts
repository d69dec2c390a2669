/** The signals `condition`, `exception` and `clause`: whether an order still covers the same cases. */
import { guardWords } from "../guards.js";
import * as english from "../vocabulary.js";
import { clauseOf, counterpartOf, gapsOf, shareIn, type Difference, type Gap } from "./overlap.js";
import { phrase, type Part, type Statement, type Word } from "./statement.js";

const HEDGE = phrase(english.HEDGES);
const ONLY = phrase(["only", "solely", "exclusively", "nothing else", "nothing but"]);

const count = (prose: string, words: RegExp): number => prose.match(words)?.length ?? 0;
const isLimit = ({ role }: Part): boolean => role === "condition" || role === "exception";

/** What a condition limits: the order of its clause or, if that has none, the nearest. */
function orderOf(part: Part, statement: Statement): Part | undefined {
  const isOrder = (one: Part): boolean => one.role === "order" && one.content.length > 0;
  const orders = statement.parts.filter((one) => isOrder(one) && !one.isAside);
  const earlier = orders.findLast(({ start }) => start < part.start);
  return clauseOf(part, statement).find(isOrder) ?? earlier ?? orders[0];
}

/** The limits of `one` that `other` lacks, on orders that both give. */
function limitsOnlyIn(one: Statement, other: Statement): { part: Part; isSure: boolean }[] {
  const gaps = gapsOf(one, other);
  return one.parts.filter(isLimit).flatMap((part) => {
    const order = orderOf(part, one);
    const own = gaps.filter((gap) => gap.part === part && !isRename(gap));
    const missing = own.flatMap((gap) => gap.words).length;
    const isBare = part.content.length === 0 && !other.parts.some(isLimit);
    const isMissing = missing > 0 && missing >= part.content.length / 2;
    if (!order || !(isMissing || isBare) || !counterpartOf(order, other)) return [];
    const isReplaced = own.some((gap) => gap.replacement.length > 0);
    const isSameOrder = shareIn(order.content, other.content) >= 0.75;
    return [{ part, isSure: isSameOrder && (!isReplaced || isGuard(order)) }];
  });
}

const isGuard = (part: Part): boolean => guardWords(part.prose).length > 0;
const isName = ({ type }: Word): boolean => type === "name" || type === "number";
/** A path or a step's number that became another. A changed amount has its own signal. */
const isRename = ({ words, replacement }: Gap): boolean =>
  words.every(isName) && replacement.some(isName);

/** The grammar between a gap and the word before it, and the same after it. */
function edgesOf({ words, part }: Gap): [string, string] {
  const [start, end] = [words[0]?.start ?? 0, words.at(-1)?.end ?? 0];
  const from = part.content.findLast((word) => word.start < start)?.end ?? part.start;
  const to = part.content.find((word) => word.start >= end)?.start ?? part.end;
  const slice = (a: number, b: number): string => part.prose.slice(a - part.start, b - part.start);
  return [slice(from, start), slice(end, to)];
}

const NARROWING = phrase(english.NARROWING_WORDS);
const JOINER = /,|\/|\b(?:and|or|nor)\b/i;

/** Words that went, or came, with nothing in their place. */
const plainGaps = (one: Statement, other: Statement): Gap[] =>
  gapsOf(one, other).filter(
    ({ replacement, part }) => replacement.length === 0 && part.role !== "remark",
  );

/** "Never push on Fridays", "Never delete a branch that is shared" */
function narrows(gap: Gap, statement: Statement, other: Statement): boolean {
  const [left, right] = edgesOf(gap);
  const isWholePhrase = right.trim() !== "" || gap.words.at(-1) === gap.part.content.at(-1);
  const order = gap.part.isAside ? orderOf({ ...gap.part, clause: -1 }, statement) : gap.part;
  if (!order || !isWholePhrase || left.search(NARROWING) < 0 || JOINER.test(left)) return false;
  const rest = order.content.filter((word) => !gap.words.includes(word));
  return rest.length > 0 && shareIn(rest, other.content) === 1;
}

export function conditionChanges(before: Statement, after: Statement): Difference[] {
  const lost = limitsOnlyIn(before, after);
  const added = limitsOnlyIn(after, before).filter(({ part }) => part.role === "condition");
  const phrases = (one: Statement, other: Statement): Gap[] =>
    plainGaps(one, other).filter((gap) => narrows(gap, one, other));
  const only = before.parts.filter(
    (part) => count(part.prose, ONLY) > 0 && count(after.prose, ONLY) < count(before.prose, ONLY),
  );
  const sureness = [
    ...[...lost, ...added].map(({ isSure }) => isSure),
    ...[...phrases(before, after), ...phrases(after, before)].map(
      ({ part }) => isGuard(part) || part.isAside,
    ),
    ...only.map((part) => shareIn(part.content, after.content) === 1),
  ];
  return sureness.map((isSure) => ({ signal: "condition", isSure }));
}

export function exceptionChanges(before: Statement, after: Statement): Difference[] {
  const exceptions = ({ parts }: Statement): Part[] =>
    parts.filter(({ role }) => role === "exception");
  const added = limitsOnlyIn(after, before).filter(({ part }) => part.role === "exception");
  const hedged = after.parts.filter((part) => {
    const order = orderOf(part, after);
    const isNew = count(after.prose, HEDGE) > count(before.prose, HEDGE);
    if (!isNew || count(part.prose, HEDGE) === 0 || !order) return false;
    return before.parts.some((old) => counterpartOf(old, after) === order);
  });
  const isFirst = exceptions(before).length === 0;
  const sureness = [...added.map(({ isSure }) => isSure || isFirst), ...hedged.map(() => true)];
  return sureness.map((isSure) => ({ signal: "exception", isSure }));
}

export function clauseChanges(before: Statement, after: Statement): Difference[] {
  const gaps = gapsOf(before, after);
  const clauses = before.parts.filter((part) => {
    if (part.role !== "order" || (part.isAside && !isGuard(part))) return false;
    const missing = gaps.filter((gap) => gap.part === part && !isRename(gap));
    const share = missing.flatMap((gap) => gap.words).length / (part.content.length || 1);
    return share > 0.6 && (part.content.length > 1 || isGuard(part));
  });
  const items = plainGaps(before, after).filter(
    (gap) => !gap.part.isAside && edgesOf(gap).some((edge) => JOINER.test(edge)),
  );
  const sureness = [
    ...clauses.map(isGuard),
    ...items.map(({ part }) => clauseOf(part, before).some(isGuard)),
  ];
  return sureness.map((isSure) => ({ signal: "clause", isSure }));
}
