/** Decides what became of a guard whose exact words are no longer in the skill. */
import { clausesOf, type Clause } from "../prose/clauses.js";
import { guardWords } from "../prose/guards.js";
import { hasNegation, negationsIn } from "../prose/negation.js";
import { anyWord } from "../prose/tokens.js";
import { RESTRICTING_WORDS } from "../prose/vocabulary.js";
import { union, without, wordsOf, type Words } from "../prose/words.js";
import { sequence } from "../text/regex.js";
import { MAX_SENTENCE, type Candidate, type PassageIndex } from "./guard-index.js";
import { forbids, type Passage } from "./guard-passages.js";

export interface Verdict {
  readonly loss: "gone" | "negation" | "condition";
  readonly now?: Passage;
}

/** The share of a guard's words that shows it is still stated. */
const BAR = {
  /** A sentence that the change wrote is likely to be the rewording. */
  rewritten: 0.45,
  split: 0.6,
  /** One that stood beside the guard in the base is likely to be another rule. */
  old: 0.9,
  /** To say that a guard was altered, its clause has to be recognisable. */
  same: 0.8,
  condition: 0.3,
};

const RESTRICTING = sequence([/\b/, anyWord(RESTRICTING_WORDS), /\b/], "gi");
const restrictions = ({ sentence }: Passage): number =>
  (sentence.prose.match(RESTRICTING)?.length ?? 0) + Number(forbids(sentence.prose));
const negations = ({ sentence, forbidden }: Passage): number =>
  negationsIn(sentence.prose).length + Number(forbidden);
const isNegative = (passage: Passage, clause: Clause): boolean =>
  clause.negative || (passage.forbidden && !clause.isGuard);

/** The clause of a new sentence that is the guard's own, with next to nothing added. */
function remnant(
  claim: Clause,
  whole: Words,
  candidate: Candidate,
  index: PassageIndex,
): Clause | undefined {
  if (!candidate.isNew || claim.order.size === 0 || candidate.sentence.text.length > MAX_SENTENCE)
    return undefined;
  const closeness = (clause: Clause): number =>
    index.share(claim.words, clause.words) + index.share(clause.words, claim.words);
  return index
    .clauses(candidate)
    .filter(
      ({ words }) =>
        index.share(claim.order, words) >= BAR.same && index.share(words, whole) >= BAR.same,
    )
    .sort((a, b) => closeness(b) - closeness(a))[0];
}

function isTurned(guard: Passage, claim: Clause, candidate: Candidate, clause: Clause): boolean {
  const wasNegative = isNegative(guard, claim);
  if (wasNegative === isNegative(candidate, clause) || !clause.words.has(claim.verb ?? ""))
    return false;
  const [negative, positive] = wasNegative ? [guard, candidate] : [candidate, guard];
  if (negations(negative) <= negations(positive) || restrictions(positive) > restrictions(negative))
    return false;
  // "Never merge without a review" and "Always merge after a review" agree.
  const exceptions = ({ sentence }: Passage): number =>
    sentence.prose.match(/\b(?:without|unless|until|before|except)\b/gi)?.length ?? 0;
  if (exceptions(negative) > exceptions(positive)) return false;
  const heading = positive.document.sectionAt(positive.sentence.start)?.title ?? "";
  return (
    clause.isGuard ||
    positive.sentence.leadIn !== undefined ||
    !(hasNegation(heading) || forbids(heading))
  );
}

function isAbsolute(
  claim: Clause,
  whole: Words,
  candidate: Candidate,
  clause: Clause,
  index: PassageIndex,
): boolean {
  const condition = claim.condition.size > 0 ? claim.condition : claim.premise;
  if (
    condition.size === 0 ||
    without(clause.words, whole).size > 0 ||
    without(clause.condition, claim.order).size > 0
  )
    return false;
  if (without(clause.premise, whole).size > 0) return false;
  // "If so, never retry" takes its condition from the sentence before.
  if (
    /\b(?:if so|if not|otherwise|(?:that|this|these|those|such) cases?|such an?)\b/i.test(
      candidate.sentence.prose,
    )
  )
    return false;
  const heading = wordsOf(candidate.document.sectionAt(candidate.sentence.start)?.title ?? "");
  return index.share(condition, union(index.window(candidate), heading)) < BAR.condition;
}

function restates(
  guard: Passage,
  claim: Clause,
  words: Words,
  candidate: Candidate,
  index: PassageIndex,
): boolean {
  const share = index.share(words, candidate.words);
  const isSibling = candidate.hasOldTopic && share < BAR.old;
  if (!candidate.isNew || isSibling) {
    const isProhibition = negations(candidate) + restrictions(candidate) > 0;
    return share >= BAR.old && (isProhibition || !isNegative(guard, claim));
  }
  if (
    share >= BAR.rewritten ||
    (claim.order.size > 2 && index.share(claim.order, candidate.words) >= BAR.same)
  )
    return true;
  return share >= BAR.rewritten / 2 && index.share(words, index.window(candidate)) >= BAR.split;
}

/** Whether a passage states the guard so fully that an altered copy elsewhere loses nothing. */
function repeats(
  guard: Passage,
  claim: Clause,
  words: Words,
  candidate: Candidate,
  index: PassageIndex,
): boolean {
  if (candidate.isNew) return index.share(words, index.window(candidate)) >= BAR.same;
  if (candidate.sentence.text.length > MAX_SENTENCE) return true;
  return index
    .clauses(candidate)
    .some(
      (clause) =>
        isNegative(candidate, clause) === isNegative(guard, claim) &&
        index.share(words, clause.words) >= BAR.old,
    );
}

function judgeClaim(
  guard: Passage,
  claim: Clause,
  whole: Words,
  index: PassageIndex,
): Verdict | undefined {
  // "Never do that" says nothing apart from the rest of its sentence.
  const words = claim.words.size < 2 ? whole : claim.words;
  let altered: Verdict | undefined;
  let isEchoed = false;
  for (const candidate of index.nearest(words)) {
    const clause = remnant(claim, whole, candidate, index);
    if (clause && isTurned(guard, claim, candidate, clause))
      altered ??= { loss: "negation", now: candidate };
    else if (clause && isAbsolute(claim, whole, candidate, clause, index))
      altered ??= { loss: "condition", now: candidate };
    else if (restates(guard, claim, words, candidate, index)) {
      if (repeats(guard, claim, words, candidate, index)) return undefined;
      isEchoed = true;
    }
  }
  return altered ?? (isEchoed ? undefined : { loss: "gone" });
}

/** A sentence that kept much of the old one and has words of its own may say the guard's clause in those. */
const isRecast = (whole: Words, index: PassageIndex): boolean =>
  index
    .nearest(whole)
    .some(
      ({ isNew, hasOldTopic, words }) =>
        isNew &&
        !hasOldTopic &&
        index.share(whole, words) >= BAR.rewritten &&
        without(words, whole).size > 1,
    );

export function judge(guard: Passage, index: PassageIndex): Verdict | undefined {
  const { text, prose } = guard.sentence;
  const read = { text: text.slice(0, MAX_SENTENCE), prose: prose.slice(0, MAX_SENTENCE) };
  const whole = wordsOf(read.text);
  // A bare "Never:" is judged through its items.
  if (whole.size === 0 || (whole.size < 3 && prose.endsWith(":"))) return undefined;
  // "Decide whether to wait, retry, or stop" lists choices and orders none.
  if (
    guardWords(read.prose).length === 1 &&
    /\b(?:when|whether) to\b.*\bor stop\W*$/i.test(read.prose)
  )
    return undefined;
  const clauses = clausesOf(read);
  const own = clauses.filter((clause) => clause.isGuard);
  const verdicts = (own.length > 0 ? own : clauses.slice(0, 1)).map((claim) =>
    judgeClaim(guard, claim, whole, index),
  );
  const altered = verdicts.find((verdict) => verdict?.now);
  return (
    altered ??
    (verdicts.includes(undefined) || isRecast(whole, index) ? undefined : { loss: "gone" })
  );
}
