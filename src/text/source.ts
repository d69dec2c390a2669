import { byteLength } from "./bytes.js";
import { Memo } from "./memo.js";
import { floorIndex, type Span } from "./span.js";

export type LineEndings = "crlf" | "as_is";

/** Both start at 1. Columns count UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A span of a file. */
export interface Location extends Span {
  readonly source: Source;
}

export const lineOf = ({ source, start }: Location): number => source.position(start).line;

export const BOM = "\uFEFF";

/** Any but Latin letters, common punctuation and arrows. U+00AD is the soft hyphen. */
const BEYOND_LATIN = /[^\0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u21ff]/;

/** A file's text. Every offset refers to `text`, which has LF endings and no BOM, so no check can depend on either. */
export class Source extends Memo {
  readonly text: string;
  readonly hasBom: boolean;
  #bytes?: number;
  #isLatin?: boolean;
  #lineStarts?: number[];
  #savedLineStarts?: number[];

  /** @param saved The text as it was saved, BOM and line endings included. */
  constructor(
    readonly path: string,
    readonly saved: string,
  ) {
    super();
    this.hasBom = saved.startsWith(BOM);
    const text = this.hasBom ? saved.slice(1) : saved;
    this.text = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  }

  /** True of most texts. They are in NFC, and have no invisible, wide or emoji character. */
  get isLatin(): boolean {
    return (this.#isLatin ??= !BEYOND_LATIN.test(this.text));
  }

  get lineStarts(): readonly number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let at = -1; (at = this.text.indexOf("\n", at + 1)) >= 0;) this.#lineStarts.push(at + 1);
    }
    return this.#lineStarts;
  }

  at({ start, end }: Span): Location {
    return { source: this, start, end };
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  position(offset: number): Position {
    const index = floorIndex(this.lineStarts, offset);
    return { line: index + 1, column: offset - (this.lineStarts[index] ?? 0) + 1 };
  }

  /** A line, without its ending. */
  line(line: number): Span {
    const next = this.lineStarts[line];
    return {
      start: this.lineStarts[line - 1] ?? this.text.length,
      end: next === undefined ? this.text.length : next - 1,
    };
  }

  lineAt(offset: number): Span {
    return this.line(this.position(offset).line);
  }

  /** The offset in `saved` of an offset in `text`. */
  savedOffset(offset: number): number {
    if (this.saved.length === this.text.length) return offset;
    this.#savedLineStarts ??= [
      Number(this.hasBom),
      ...Array.from(this.saved.matchAll(/\r\n?|\n/g), (ending) => ending.index + ending[0].length),
    ];
    const { line, column } = this.position(offset);
    return (this.#savedLineStarts[line - 1] ?? 0) + column - 1;
  }

  /** The UTF-8 bytes from the file's first byte up to `offset`. */
  bytesTo(offset: number, endings: LineEndings = "crlf"): number {
    if (endings === "as_is") return byteLength(this.saved.slice(0, this.savedOffset(offset)));
    const bom = this.hasBom ? byteLength(BOM) : 0;
    const bytes =
      offset < this.text.length
        ? byteLength(this.text.slice(0, offset))
        : (this.#bytes ??= byteLength(this.text));
    return bom + bytes + this.position(offset).line - 1;
  }

  size(endings: LineEndings = "crlf"): number {
    return this.bytesTo(this.text.length, endings);
  }

  /** The offset of the first character that does not fit whole in `bytes`, or the text's end. */
  offsetPast(bytes: number, endings: LineEndings = "crlf"): number {
    let low = 0;
    for (let high = this.text.length; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (this.bytesTo(middle, endings) <= bytes) low = middle;
      else high = middle - 1;
    }
    const splitsPair = (this.text.codePointAt(low - 1) ?? 0) > 0xffff;
    return splitsPair ? low - 1 : low;
  }
}
