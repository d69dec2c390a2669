/** The signal `clause`: an order or a listed item that is no longer there. */
import { guardWords } from "../guards.js";
import { constrains } from "../kinds.js";
import { negatingWordsIn } from "../negation.js";
import { DESCRIBING_OPENERS } from "../vocabulary.js";
import { areOpposites } from "./lexicon.js";
import {
  edgesOf,
  faint,
  isFew,
  JOINER,
  ownGapsOf,
  ownWordsOf,
  shareIn,
  type Difference,
  type Gap,
} from "./overlap.js";
import { isGuard, type Part, type Statement } from "./statement.js";

/** "Quota reached:" names the order after it, and "the tool is faster" explains the one before. */
function isOrder(part: Part, statement: Statement): boolean {
  if (part.role !== "order") return false;
  if (isGuard(part)) return true;
  const isLabel = part.start === 0 && /^\s*[:—]/.test(statement.prose.slice(part.end));
  const describes = DESCRIBING_OPENERS.includes(part.words[0]?.text ?? "");
  if (part.isAside || isLabel || part.content.length < 2) return false;
  return !describes || constrains(part.prose);
}

function isItem(gap: Gap): boolean {
  const { part, words, replacement } = gap;
  if (replacement.length > 0 || part.role !== "order") return false;
  if (part.isAside && !isGuard(part)) return false;
  const [left, right] = edgesOf(gap);
  if (JOINER.test(left)) return right.trim() !== "" || words.at(-1) === part.content.at(-1);
  // In "create TODO lists or notes", what went may be only the end of the first item.
  return (
    JOINER.test(right) &&
    (left.trim() !== "" || part.content.slice(0, 2).some((word) => word === words[0]))
  );
}

/** A word that became its opposite is the business of `negation`. */
const isInverse = ({ words, replacement }: Gap): boolean =>
  words.every((word) => replacement.some(({ text }) => areOpposites(word.text, text)));

/** What follows a dash most often explains the order before it, unless it is a rule itself. */
const isElaboration = (part: Part, { prose }: Statement): boolean =>
  /(?:—| -- )\s*$/.test(prose.slice(0, part.start)) && !isGuard(part) && !constrains(part.prose);

/** With this share of its words and some new ones, a sentence has been paraphrased. */
const MOSTLY_KEPT = 0.6;

export function clauseChanges(before: Statement, after: Statement): Difference[] {
  const gaps = ownGapsOf(before, after).filter((gap) => !isInverse(gap));
  const negations = ({ prose }: Statement | Part): number => negatingWordsIn(prose).length;
  const hasFewerNegations = negations(after) < negations(before);
  // Where new words came in, they may restate what went.
  const added = ownWordsOf(after, before);
  const isCut = isFew(added);
  const hasFewerGuards = guardWords(after.prose).length < guardWords(before.prose).length;
  const hasGrown = added.length > gaps.flatMap((gap) => gap.words).length;
  const isParaphrase =
    !isCut && (hasGrown || shareIn(before.content, after.content) >= MOSTLY_KEPT);
  const isLost = (part: Part): boolean => {
    const own = gaps.filter((gap) => gap.part === part);
    const missing = own.flatMap((gap) => gap.words).length;
    // "Never delete the cache" and "never delete the logs" are two rules.
    const isOnlyChange = own.length === gaps.length && missing > 0;
    if (isGuard(part) && isOnlyChange && missing >= part.content.length / 2) return true;
    if (missing <= 0.6 * part.content.length) return false;
    // Other words in its place most often say the same, unless a ban went with it.
    const replacing = new Set(own.flatMap((gap) => gap.replacement)).size;
    if (replacing < missing / 2) return isGuard(part) || added.length < missing;
    return isGuard(part) && hasFewerNegations;
  };
  const clauses = before.parts.filter((part) => isOrder(part, before) && isLost(part));
  // In a sentence that was mostly rewritten, the edge of a list is an accident.
  const items = gaps
    .filter(isItem)
    .filter(
      ({ part, words }) =>
        shareIn(
          part.content.filter((word) => !words.includes(word)),
          after.content,
        ) >= 0.7,
    )
    .map(({ part }) => part);
  // "Do not file tickets" may have become "No tickets are filed".
  const isStillBanned = (part: Part): boolean =>
    negations(part) > 0 && !hasFewerNegations && shareIn(part.content, after.content) > 0;
  function difference(part: Part, isSure: boolean, isOfGuard: boolean): Difference {
    const isFaint = (isParaphrase && !isOfGuard) || isElaboration(part, before);
    return isFaint ? faint({ signal: "clause" }) : { signal: "clause", isSure };
  }
  return [
    ...clauses.map((part) => {
      const isSure = isGuard(part) && hasFewerGuards && isCut && !isStillBanned(part);
      return difference(part, isSure, hasFewerGuards);
    }),
    ...items.map((part) => difference(part, isGuard(part) && isCut, isGuard(part))),
  ];
}
