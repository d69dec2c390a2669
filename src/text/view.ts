import { Memo } from "./memo.js";
import { floorIndex, inOrder, type Span } from "./span.js";

export interface Edit extends Span {
  /** What takes the span's place. Without it, the span is removed. */
  readonly text?: string;
}

/** A rewritten form of a source text, with the map back to source offsets. */
export class View extends Memo {
  readonly text: string;
  // One entry for each piece of `text`: a run copied from the source, or the text of an edit.
  readonly #starts: number[] = [];
  readonly #sourceStarts: number[] = [];
  readonly #sourceEnds: number[] = [];
  readonly #range: Span;

  /** Of edits that overlap, the one that starts first wins. */
  constructor(
    source: string,
    edits: readonly Edit[],
    range: Span = { start: 0, end: source.length },
  ) {
    super();
    const [starts, sourceStarts, sourceEnds] = [this.#starts, this.#sourceStarts, this.#sourceEnds];
    let text = "";
    const add = (piece: string, start: number, end: number): void => {
      starts.push(text.length);
      sourceStarts.push(start);
      sourceEnds.push(end);
      text += piece;
    };
    let at = range.start;
    inOrder(edits).forEach(({ start, end, text: replacement }) => {
      if (start > at) add(source.slice(at, start), at, start);
      if (start >= at && replacement) add(replacement, start, end);
      if (start >= at || (!replacement && end > at)) at = end;
    });
    if (range.end > at) add(source.slice(at, range.end), at, range.end);
    this.text = text;
    this.#range = range;
  }

  #isCopy(piece: number): boolean {
    const length = (this.#starts[piece + 1] ?? this.text.length) - this.#starts[piece]!;
    return length === this.#sourceEnds[piece]! - this.#sourceStarts[piece]!;
  }

  /** Where the character at `offset` starts in the source. */
  sourceStart(offset: number): number {
    if (offset >= this.text.length) return this.#range.end;
    const piece = floorIndex(this.#starts, offset);
    return this.#sourceStarts[piece]! + (this.#isCopy(piece) ? offset - this.#starts[piece]! : 0);
  }

  /** Where the character before `offset` ends in the source. */
  sourceEnd(offset: number): number {
    if (offset <= 0) return this.#range.start;
    const piece = floorIndex(this.#starts, offset - 1);
    return this.#isCopy(piece)
      ? this.#sourceStarts[piece]! + offset - this.#starts[piece]!
      : this.#sourceEnds[piece]!;
  }

  toSource({ start, end }: Span): Span {
    const from = this.sourceStart(start);
    return { start: from, end: end > start ? this.sourceEnd(end) : from };
  }

  #offsetOf(sourceOffset: number): number {
    const piece = floorIndex(this.#sourceStarts, sourceOffset);
    if (piece < 0) return 0;
    const into = sourceOffset - this.#sourceStarts[piece]!;
    const end = this.#starts[piece + 1] ?? this.text.length;
    return into === 0 || this.#isCopy(piece) ? Math.min(this.#starts[piece]! + into, end) : end;
  }

  fromSource({ start, end }: Span): Span {
    return { start: this.#offsetOf(start), end: this.#offsetOf(end) };
  }

  /** This view's text for a span of the source. */
  slice(span: Span): string {
    const { start, end } = this.fromSource(span);
    return this.text.slice(start, end);
  }

  /** This view rewritten further, by edits of its own text. It still maps back to the source. */
  edited(edits: readonly Edit[]): View {
    return edits.length === 0 ? this : new EditedView(this, edits);
  }
}

class EditedView extends View {
  readonly #base: View;

  constructor(base: View, edits: readonly Edit[]) {
    super(base.text, edits);
    this.#base = base;
  }

  override sourceStart(offset: number): number {
    return this.#base.sourceStart(super.sourceStart(offset));
  }

  override sourceEnd(offset: number): number {
    return this.#base.sourceEnd(super.sourceEnd(offset));
  }

  override fromSource(span: Span): Span {
    return super.fromSource(this.#base.fromSource(span));
  }
}
