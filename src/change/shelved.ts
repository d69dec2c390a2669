/** Whether a sentence that left the prose stands word for word in a code block, a comment or struck text. */
import type { Version } from "../compare/compare.js";
import { WordIndex } from "../compare/word-index.js";
import type { Document } from "../document/document.js";
import type { Passage } from "../passages/passages.js";
import { operatorsIn } from "../prose/trivia.js";
import { codeIn } from "../prose/masked.js";
import { tokensOf } from "../prose/tokens.js";
import { wordsOf } from "../prose/words.js";
import { oneLine } from "../text/messages.js";
import type { Span } from "../text/span.js";
import type { SubjectComparison } from "../follow/comparison.js";

export interface Shelf extends Span {
  readonly document: Document;
  readonly text: string;
}

/** Fewer words than this turn up in code by chance. */
const FEWEST_WORDS = 3;

function holds({ text }: Shelf, sentence: Passage): boolean {
  const [wanted, present] = [tokensOf(sentence.text), tokensOf(text)];
  const exact = [...codeIn(sentence), ...operatorsIn(sentence.prose)];
  return (
    wanted.length >= FEWEST_WORDS &&
    ` ${present.join(" ")} `.includes(` ${wanted.join(" ")} `) &&
    exact.every((each) => oneLine(text).includes(oneLine(each)))
  );
}

/** Hidden text has no passages, so the comparison does not see it. */
function hiddenIn(files: Version, documentOf: (file: string) => Document | undefined): Shelf[] {
  const documents = [...files.keys()].flatMap((file) => documentOf(file) ?? []);
  return documents.flatMap((document) =>
    document.hidden.map((span) => ({ ...span, document, text: document.slice(span) })),
  );
}

export function shelfSearch(comparison: SubjectComparison): (old: Passage) => Shelf | undefined {
  const { was, is, changed } = comparison;
  const known = new Set(hiddenIn(changed.before, (file) => was?.document(file)).map((s) => s.text));
  const newlyHidden = hiddenIn(changed.after, (file) => is?.document(file))
    .filter(({ text }) => !known.has(text))
    .map((shelf) => ({ ...shelf, words: wordsOf(shelf.text) }));
  const index = new WordIndex(newlyHidden);
  return (old) => {
    const code = comparison.successorsOf(old).filter(({ form }) => form === "code");
    return [...code, ...index.nearest(old.words)].find((shelf) => holds(shelf, old));
  };
}
