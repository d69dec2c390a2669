/** Finds a sentence that has left the prose for code, a comment or a heading. */
import type { Document } from "../document/document.js";
import { codeIn, withCodeMasked, type Masked } from "../prose/code.js";
import { operatorsIn } from "../prose/compare.js";
import { writtenWordsOf } from "../prose/tokens.js";
import { oneLine } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { floorIndex, type Span } from "../text/span.js";
import type { Documents } from "./statements.js";

export interface Copy {
  readonly file: string;
  readonly at: Location;
  /** Whether it is in a heading, which a model follows as it does prose. */
  readonly isLive: boolean;
}

/** Fewer words than this turn up in code by chance. */
const MIN_WORDS = 3;

/** The words of such places as one string, with the way back to each. */
class Haystack {
  readonly #words: Copy[] = [];
  readonly #starts: number[] = [];
  #text = "";

  constructor(documents: Documents) {
    for (const [file, document] of documents) {
      for (const span of [...document.codeBlocks, ...document.hidden])
        this.#add(file, document, span, false);
      for (const { heading } of document.sections) this.#add(file, document, heading, true);
    }
  }

  #add(file: string, document: Document, span: Span, isLive: boolean): void {
    for (const { key, start, end } of writtenWordsOf(document.slice(span))) {
      const at = document.at({ start: span.start + start, end: span.start + end });
      this.#words.push({ file, at, isLive });
      this.#starts.push(this.#text.length);
      this.#text += ` ${key}`;
    }
    this.#text += " \n";
  }

  find(words: readonly string[]): Copy | undefined {
    const offset = this.#text.indexOf(` ${words.join(" ")} `);
    if (offset < 0) return undefined;
    const index = floorIndex(this.#starts, offset);
    const [first, last] = [this.#words[index], this.#words[index + words.length - 1]];
    return first && last && { ...first, at: { ...first.at, end: last.at.end } };
  }
}

/** The search sees only words, and in lower case. */
function keepsCode(sentence: Masked, { at }: Copy): boolean {
  const { source } = at;
  const lines = { start: source.lineAt(at.start).start, end: source.lineAt(at.end).end };
  const text = oneLine(source.slice(lines));
  const [code, copied] = [codeIn(sentence).map(oneLine), codeIn(withCodeMasked(text))];
  const operators = operatorsIn(text);
  return (
    code.every((each) => (copied.length >= code.length ? copied : text).includes(each)) &&
    operatorsIn(sentence.prose).every((each) => operators.includes(each))
  );
}

/** Gives a search for a copy of a sentence that the change put outside the prose. */
export function copiesOutsideProse(
  before: Documents,
  after: Documents,
): (sentence: Masked) => Copy | undefined {
  let old: Haystack | undefined;
  let now: Haystack | undefined;
  return (sentence) => {
    const words = writtenWordsOf(sentence.text).map(({ key }) => key);
    if (words.length < MIN_WORDS) return undefined;
    const copy = (now ??= new Haystack(after)).find(words);
    if (!copy || !keepsCode(sentence, copy)) return undefined;
    return (old ??= new Haystack(before)).find(words) ? undefined : copy;
  };
}
