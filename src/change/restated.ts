/** Whether a guard that lost its sentence is still stated by another. */
import type { Subject } from "../project/subject.js";
import { compareWording } from "../prose/compare.js";
import { isGuard, statementOf } from "../prose/comparison/statement.js";
import { kindOfSentence } from "../prose/kinds.js";
import { MAX_REACH } from "../prose/negation.js";
import { union, wordsOf, type Words } from "../prose/words.js";
import type { Pairing } from "./pairing.js";
import { isCutOff, statementsOf, wordingOf, type Statement } from "./statements.js";
import { WordIndex, wordsIn } from "./word-index.js";

/** The share of a guard's words that shows it is stated, in a new sentence and in an old one. */
const IN_NEW = 0.6;
/** An old sentence that shares less is likely to be another rule of the same family. */
const IN_OLD = 0.9;

/** The words of each clause that has a guard word. "Never do that" says nothing by itself. */
function claimsOf(guard: Statement): Words[] {
  const { text, prose } = guard.sentence;
  const { parts } = statementOf(text.slice(0, MAX_REACH), prose.slice(0, MAX_REACH));
  const claims = parts.filter(isGuard).map(({ clause }) => {
    const own = parts.filter((part) => part.clause === clause && part.role !== "remark");
    return union(...own.map(({ start, end }) => wordsOf(text.slice(start, end))));
  });
  return claims.length > 0 && claims.every(({ size }) => size > 1) ? claims : [wordsIn(guard)];
}

export class Restatements {
  readonly #index: WordIndex;
  readonly #added: ReadonlySet<Statement>;

  constructor(
    private readonly pairing: Pairing,
    private readonly subject: Subject,
  ) {
    const { main, mainName } = subject;
    const isListed = pairing.after.some(({ document }) => document === main);
    const unchanged = main && !isListed ? statementsOf(new Map([[mainName, main]])) : [];
    const rules = [...pairing.after, ...unchanged].filter(
      ({ isLive, sentence }) => isLive && kindOfSentence(sentence) !== "prose",
    );
    this.#index = new WordIndex(rules, [...pairing.before, ...pairing.after]);
    this.#added = new Set(pairing.unpairedAfter);
  }

  #states(guard: Statement, claim: Words, other: Statement): boolean {
    const isAdded = this.#added.has(other);
    // An old copy in another reference does not reach those who read only this file.
    const isRead = isAdded || other.file === guard.file || other.document === this.subject.main;
    if (!isRead || this.pairing.successorsOf(guard).includes(other)) return false;
    if (this.#index.share(claim, wordsIn(other)) < (isAdded ? IN_NEW : IN_OLD)) return false;
    if (other.file !== guard.file && isCutOff(this.subject, other.file)) return false;
    const { signals, isSure } = compareWording(wordingOf(guard), [wordingOf(other)]);
    const isAltered = isAdded ? signals.includes("negation") : signals.length > 0;
    return !(isAltered && (isSure || !isAdded));
  }

  has(guard: Statement): boolean {
    // One "Stop." cannot stand in for another.
    if (wordsIn(guard).size < 2) return false;
    return claimsOf(guard).every((claim) =>
      this.#index.nearest(claim).some((other) => this.#states(guard, claim, other)),
    );
  }
}
