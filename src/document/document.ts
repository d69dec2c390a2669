import { LIMITS, UnreadableError } from "../text/limits.js";
import { Source } from "../text/source.js";
import { lastStarting, merge, spanAt, type Span } from "../text/span.js";
import { View, type Edit } from "../text/view.js";
import {
  alertMarks,
  codeMarks,
  compositionEdits,
  escapeMarks,
  lineBreakEdits,
  tagEdits,
} from "./edits.js";
import { findFrontmatter, type FrontmatterBlock } from "./frontmatter.js";
import { findComments, findStruckTags } from "./hidden.js";
import { doubleMarks, looseMarks, unclosedPairs } from "./loose-marks.js";
import { plainlyTooDeep, tooDeep } from "./nesting.js";
import { emptyOutline, outlineOf, type Block, type Outline } from "./outline.js";
import { parseMarkdown } from "./parse.js";
import { foldEdits, frontmatterMarks } from "./prose-values.js";
import { sectionsOf, type Section } from "./sections.js";
import { closedTags, openTagBlocks } from "./tags.js";

/** What to take out of the unwrapped source. */
export interface ViewOptions {
  /** `all` is emphasis marks, inline-code marks and backslash escapes. */
  readonly marks?: "emphasis" | "all";
  readonly comments?: boolean;
  readonly struck?: boolean;
  /** Only the `~~` around struck text. */
  readonly tildes?: boolean;
}

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown|mdx)$/i.test(path);

/** A file, parsed once. One that is not markdown is plain text, with a paragraph for each run of lines. */
export class Document extends Source {
  readonly markdown: boolean;
  readonly frontmatter?: FrontmatterBlock;
  readonly body: Span;
  readonly outline: Outline;
  readonly codeBlocks: readonly Block[];
  /** Code blocks and inline code together. */
  readonly code: readonly Span[];
  readonly comments: readonly Span[];
  readonly struck: readonly Span[];
  /** Comments and struck text together. */
  readonly hidden: readonly Span[];
  readonly #closedTags: ReadonlySet<string>;
  readonly #views = new Map<string, View>();
  #unwrapping?: Edit[];
  #marks?: Span[];
  #reading?: View;
  #sections?: Section[];

  /** Throws an UnreadableError past a limit. */
  constructor(path: string, saved: string) {
    super(path, saved);
    const { text } = this;
    this.markdown = isMarkdown(path);
    this.frontmatter = this.markdown ? findFrontmatter(text) : undefined;
    this.body = { start: this.frontmatter?.end ?? 0, end: text.length };
    this.#closedTags = this.markdown ? closedTags(text) : new Set();
    this.outline = this.markdown ? this.#parse() : plainOutline(text);
    this.codeBlocks = this.outline.blocks.filter((block) => block.kind === "code");
    this.code = merge([...this.codeBlocks, ...this.outline.codeSpans]);
    this.comments = this.markdown
      ? findComments(text, this.body.start, this.code, this.outline.blocks)
      : [];
    this.struck = this.markdown
      ? merge([
          ...this.outline.struck,
          ...this.#unclosed("~", merge(this.outline.struck)),
          ...findStruckTags(text, this.code),
        ])
      : [];
    this.hidden = merge([...this.comments, ...this.struck]);
  }

  #parse(): Outline {
    if (
      this.frontmatter &&
      Buffer.byteLength(this.slice(this.frontmatter.yaml)) > LIMITS.frontmatterBytes
    ) {
      throw new UnreadableError(
        `its frontmatter is over the limit of ${LIMITS.frontmatterBytes / 1024} KiB`,
        "Move the text to the body, or check that the closing `---` is there.",
      );
    }
    const body = this.slice(this.body);
    const deep = plainlyTooDeep(body);
    if (deep !== undefined) throw tooDeep(this.position(this.body.start + deep).line);
    // A parser drops a leading BOM, which would shift every offset.
    const text = openTagBlocks(body, this.#closedTags).replace(/^\uFEFF/, " ");
    return outlineOf(parseMarkdown(text), this, this.body.start);
  }

  get whole(): Span {
    return { start: 0, end: this.text.length };
  }

  #unclosed(mark: "*" | "~", parsed: readonly Span[]): Span[] {
    return unclosedPairs(
      this.text,
      mark,
      this.outline.blocks,
      (at) => (spanAt(this.code, at) ?? spanAt(parsed, at)) !== undefined,
    );
  }

  /** Emphasis marks, inline-code marks and backslash escapes. */
  get marks(): readonly Span[] {
    if (!this.markdown) return [];
    const { emphasisMarks, codeSpans } = this.outline;
    return (this.#marks ??= merge([
      ...emphasisMarks,
      ...doubleMarks(this.#unclosed("*", emphasisMarks)),
      ...codeMarks(this.text, codeSpans),
      ...escapeMarks(this.text, this.body.start, this.code),
      ...frontmatterMarks(this),
      ...this.comments.flatMap((span) => looseMarks(this.slice(span), span.start)),
    ]));
  }

  #edits({ marks, comments, struck, tildes }: ViewOptions): Edit[] {
    this.#unwrapping ??= [
      ...foldEdits(this),
      ...(this.markdown ? lineBreakEdits(this.text, this.outline.blocks) : []),
      ...compositionEdits(this.text),
    ];
    const isEmphasis = ({ start }: Span): boolean => /[*_]/.test(this.text.charAt(start));
    return this.#unwrapping.concat(
      marks === "all" ? this.marks : [],
      marks === "emphasis" ? this.marks.filter(isEmphasis) : [],
      comments ? this.comments : [],
      struck ? this.struck : [],
      tildes ? doubleMarks(this.struck.filter(({ start }) => this.text[start] === "~")) : [],
    );
  }

  /** The unwrapped source: as written, in NFC, with each line break inside a paragraph or a folded YAML value made one space. */
  view(options: ViewOptions = {}): View {
    const { marks, tildes } = options;
    const comments = options.comments === true && this.comments.length > 0;
    const struck = options.struck === true && this.struck.length > 0;
    const key = `${marks}${comments}${struck}${tildes}`;
    let view = this.#views.get(key);
    if (!view)
      this.#views.set(
        key,
        (view = new View(this.text, this.#edits({ marks, comments, struck, tildes }))),
      );
    return view;
  }

  /** A view that also lacks `more`. It is built anew each time. */
  viewWithout(more: readonly Edit[], options: ViewOptions): View {
    return more.length === 0
      ? this.view(options)
      : new View(this.text, this.#edits(options).concat(more));
  }

  /** The words that a reader sees: unwrapped, with no markup, link targets, comments or struck text. */
  get reading(): View {
    if (this.#reading) return this.#reading;
    const { text, outline } = this;
    const options = { marks: "all", comments: true, struck: true } as const;
    const more = [
      ...outline.linkMarks,
      ...alertMarks(text, outline.blocks),
      ...(this.markdown
        ? tagEdits(text, this.#closedTags, this.code)
        : lineBreakEdits(text, outline.blocks)),
    ];
    return (this.#reading = this.viewWithout(more, options));
  }

  get sections(): readonly Section[] {
    return (this.#sections ??= sectionsOf(
      this.outline.blocks.filter(
        (block) => block.kind === "heading" && !this.isHidden(block.start),
      ),
      this.text.length,
      // Most headings are plain, and need no view of the whole file.
      (heading) =>
        /[^ -~]|[*_`~<[\\]/.test(this.slice(heading))
          ? this.reading.slice(heading)
          : this.slice(heading),
    ));
  }

  /** The innermost section that holds `offset`. */
  sectionAt(offset: number): Section | undefined {
    return lastStarting(this.sections, offset);
  }

  isHidden(offset: number): boolean {
    return spanAt(this.hidden, offset) !== undefined;
  }
}

function plainOutline(text: string): Outline {
  const blocks = Array.from(text.matchAll(/\S.*(?:\n[ \t]*\S.*)*/g), (run): Block => ({
    kind: "paragraph",
    start: run.index,
    end: run.index + run[0].length,
  }));
  return { ...emptyOutline(), blocks, topLevel: blocks };
}
