/** The signals `clause` and `rewritten`: words that are no longer there. */
import { guardWords } from "../guards.js";
import { constrains } from "../kinds.js";
import { areOpposites } from "./lexicon.js";
import {
  addsLittle,
  edgesOf,
  JOINER,
  ownGapsOf,
  ownWordsOf,
  shareIn,
  type Difference,
  type Gap,
} from "./overlap.js";
import { isGuard, type Part, type Statement } from "./statement.js";

/** With this share of its words, a sentence or a clause is still there. */
const MOSTLY_KEPT = 0.6;

/** A clause that opens with "the" or "this" only describes, unless it constrains. */
function isOrder(part: Part): boolean {
  if (part.role !== "order") return false;
  if (isGuard(part)) return true;
  const isCommand = part.words[0]?.type !== "grammar";
  return !part.isAside && part.content.length > 1 && (isCommand || constrains(part.prose));
}

/** One item of a list, whose other items stayed. */
function isItem(gap: Gap, after: Statement): boolean {
  const { part, words, replacement } = gap;
  const rest = part.content.filter((word) => !words.includes(word));
  if (replacement.length > 0 || !isOrder(part) || shareIn(rest, after.content) < 0.7) return false;
  const [left, right] = edgesOf(gap);
  if (JOINER.test(left)) return right.trim() !== "" || words.at(-1) === part.content.at(-1);
  return JOINER.test(right);
}

/** A word that became its opposite is the business of `negation`. */
const isInverse = ({ words, replacement }: Gap): boolean =>
  words.every((word) => replacement.some(({ text }) => areOpposites(word.text, text)));

export function clauseChanges(before: Statement, after: Statement): Difference[] {
  const gaps = ownGapsOf(before, after).filter((gap) => !isInverse(gap));
  const missing = gaps.flatMap((gap) => gap.words);
  const added = ownWordsOf(after, before);
  const isCut = addsLittle(after, before);
  const hasFewerGuards = guardWords(after.prose).length < guardWords(before.prose).length;
  // Where new words came in, they may restate what went.
  const isParaphrase =
    !isCut &&
    (added.length > missing.length || shareIn(before.content, after.content) >= MOSTLY_KEPT);
  const isLost = (part: Part): boolean => {
    const own = part.content.filter((word) => missing.includes(word)).length;
    // "Never delete the cache" and "never delete the logs" are two rules.
    if (isGuard(part) && own > 0 && own === missing.length) return 2 * own >= part.content.length;
    // Other words in its place most often say the same.
    const replacing = gaps.filter((gap) => gap.part === part).flatMap((gap) => gap.replacement);
    const isReplaced = 2 * replacing.length >= own || added.length >= own;
    return own > MOSTLY_KEPT * part.content.length && (isGuard(part) || !isReplaced);
  };
  const clauses = before.parts
    .filter((part) => isOrder(part) && isLost(part) && (hasFewerGuards || !isParaphrase))
    .map((part) => isGuard(part) && isCut && hasFewerGuards);
  const items = gaps
    .filter((gap) => isItem(gap, after) && (isGuard(gap.part) || !isParaphrase))
    .map(({ part }) => isGuard(part) && isCut);
  return [...clauses, ...items].map((isSure) => ({ signal: "clause", isSure }));
}

/** A sentence that was written anew, so that no clause matches another. */
export function rewriteChanges(before: Statement, after: Statement): Difference[] {
  const isNew =
    ownWordsOf(before, after).length >= 3 &&
    shareIn(before.content, after.content) < MOSTLY_KEPT &&
    shareIn(after.content, before.content) < 1 - MOSTLY_KEPT;
  return isNew ? [{ signal: "rewritten", isSure: false }] : [];
}
