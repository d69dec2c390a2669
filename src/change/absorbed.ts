/** Finds the passage that still says what a deleted sentence said, as when a summary is cut and the detail stays. */
import type { Subject } from "../project/subject.js";
import { isGuard } from "../prose/guards.js";
import { union, without, type Words } from "../prose/words.js";
import { allDocuments, isCutOff, statementsOf, type Statement } from "./statements.js";
import { WordIndex, wordsIn } from "./word-index.js";

/** A short sentence finds most of its words anywhere, by chance. */
const FEWEST_WORDS = 4;
/** The share of a sentence that a passage must hold to have absorbed it. */
const MOST = 0.6;
/** The share of a sentence that its successors' paragraphs must hold, for the rest to be beside them. */
const BESIDE = 0.85;

const wordsOfAll = (statements: readonly Statement[]): Words => union(...statements.map(wordsIn));

const holdsSomeOf = (words: Words, other: Statement): boolean =>
  without(words, wordsIn(other)).size <= words.size - 2;

export class Passages {
  readonly #index: WordIndex;
  readonly #blocks = new Map<unknown, Statement[]>();

  constructor(private readonly subject: Subject) {
    const all = statementsOf(allDocuments(subject)).filter(({ isLive }) => isLive);
    this.#index = new WordIndex(all, all);
    for (const statement of all) {
      const block = this.#blocks.get(statement.sentence.block);
      if (block) block.push(statement);
      else this.#blocks.set(statement.sentence.block, [statement]);
    }
  }

  #blockOf({ sentence }: Statement): Statement[] {
    return this.#blocks.get(sentence.block) ?? [];
  }

  /** The sentences that say most of what `old` said. Empty when none do. */
  absorbing(old: Statement): Statement[] {
    const words = wordsIn(old);
    // Guards come in families that share most of their words, so one cannot stand in for another.
    if (words.size < FEWEST_WORDS || isGuard(old.sentence)) return [];
    const shareIn = (passage: Statement[]): number => this.#index.share(words, wordsOfAll(passage));
    const [best] = this.#index
      .nearest(words)
      // What stands in the same section with the same words is a sibling rule, and no copy.
      .filter(({ file, section }) => file !== old.file || section !== old.section)
      .filter(({ file }) => !isCutOff(this.subject, file))
      .map((one) => this.#blockOf(one).filter((other) => holdsSomeOf(words, other)))
      .sort((a, b) => shareIn(b) - shareIn(a));
    return best && shareIn(best) >= MOST ? best : [];
  }

  /** The sentences in the successors' own paragraphs that hold what the successors lack. */
  beside(old: Statement, successors: readonly Statement[]): Statement[] {
    const missing = without(wordsIn(old), wordsOfAll(successors));
    const others = [...new Set(successors.flatMap((one) => this.#blockOf(one)))].filter((one) =>
      holdsSomeOf(missing, one),
    );
    const held = wordsOfAll([...successors, ...others]);
    return this.#index.share(wordsIn(old), held) >= BESIDE ? others : [];
  }
}
