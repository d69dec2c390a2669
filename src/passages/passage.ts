import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import type { Section } from "../document/sections.js";
import { keyOf, type Masked } from "../prose/masked.js";
import { wordsOf, type Words } from "../prose/words.js";
import { contains, type Span } from "../text/span.js";

export type Form = "sentence" | "heading" | "code" | "frontmatter";

/** What the passages of one block stand under. */
export type Context = Pick<Passage, "leadIn" | "leadInKind" | "row" | "column">;

type Content = Span & Masked & Pick<Passage, "form" | "offset" | "first" | "field">;

/** The smallest piece of a file that says something. Its span is in the source, and takes in the markup around the words. */
export class Passage implements Span, Masked {
  readonly form: Form;
  readonly document: Document;
  /** The paragraph, cell, heading or code block that it is in. A frontmatter value is a block of its own. */
  readonly block: Block;
  readonly start: number;
  readonly end: number;
  /** What a reader sees, with no markup. Only a code block or a frontmatter value has several lines. */
  readonly text: string;
  /** `text` with each character of code replaced by CODE. */
  readonly prose: string;
  /** Where a sentence's or a heading's `text` starts in the document's reading view. */
  readonly offset: number;
  /** Whether it is the first of its block. */
  readonly first: boolean;
  /** The key of a frontmatter value, such as `description` or `metadata.version`. */
  readonly field?: string;
  /** What introduces its list, quote or code block. */
  readonly leadIn?: Passage;
  /** `colon` is text that ends in one. `label` is a heading or line that is only a guard word, such as "Never". */
  readonly leadInKind?: "colon" | "label";
  /** In a later cell of a table row, the sentences of the first cell, or of the one after a row's number. */
  readonly row?: readonly Passage[];
  /** In a table's body, the sentences of the cell that heads its column. */
  readonly column?: readonly Passage[];
  #key?: string;
  #words?: Words;

  constructor(document: Document, block: Block, content: Content, context: Context = {}) {
    this.form = content.form;
    this.document = document;
    this.block = block;
    this.start = content.start;
    this.end = content.end;
    this.text = content.text;
    this.prose = content.prose;
    this.offset = content.offset;
    this.first = content.first;
    this.field = content.field;
    this.leadIn = context.leadIn;
    this.leadInKind = context.leadInKind;
    this.row = context.row;
    this.column = context.column;
  }

  /** Equal for passages that are the same but for layout. It leaves out form and context. */
  get key(): string {
    return (this.#key ??= this.field === undefined ? keyOf(this) : `${this.field}: ${keyOf(this)}`);
  }

  /** The words that say what it is about. */
  get words(): Words {
    return (this.#words ??= wordsOf(this.text));
  }

  /** The innermost one. A heading is in the section that it opens. */
  get section(): Section | undefined {
    return this.document.sectionAt(this.start);
  }
}

/** Whether a passage stands in the same file as `other`, under a heading that does not govern `other` too. */
export const isUnderOtherHeading = ({ document, section }: Passage, other: Passage): boolean =>
  document === other.document && section !== undefined && !contains(section, other);
