import type { Root } from "mdast";
import { byteLength } from "../text/bytes.js";
import { LIMITS, UnreadableError } from "../text/limits.js";
import { PORTABLE, type Runtime } from "../text/runtime.js";
import { Source } from "../text/source.js";
import { lastStarting, merge, spanAt, type Span } from "../text/span.js";
import { View, type Edit } from "../text/view.js";
import { findConflicts } from "./conflicts.js";
import {
  alertMarks,
  codeMarks,
  compositionEdits,
  escapeMarks,
  lineBreakEdits,
  tagEdits,
} from "./edits.js";
import { findFrontmatter, type FrontmatterBlock } from "./frontmatter.js";
import { findComments, findLinkComments, findLinkTitles, findStruckTags } from "./hidden.js";
import { doubleMarks, looseMarks, unclosedPairs } from "./loose-marks.js";
import { plainlyTooDeep, tooDeep } from "./nesting.js";
import { emptyOutline, outlineOf, type Block, type Outline } from "./outline.js";
import { parseForPositions } from "./parse.js";
import { foldEdits, frontmatterMarks } from "./prose-values.js";
import { sectionsOf, type Section } from "./sections.js";
import { closedTags, findExamples, openTagBlocks } from "./tags.js";
import { treeOf } from "./tree.js";
import { renderingEdits } from "./typography.js";

/** What to take out of the unwrapped source. */
export interface ViewOptions {
  /** `all` is emphasis marks, inline-code marks and backslash escapes. */
  readonly marks?: "emphasis" | "all";
  /** Either of these two also takes out all other hidden text, such as a merge conflict. */
  readonly comments?: boolean;
  readonly struck?: boolean;
  /** Hidden text of this one kind stays all the same. */
  readonly keeps?: "link-comment" | "link-title";
  /** Only the `~~` around struck text. */
  readonly tildes?: boolean;
}

export type HiddenCause =
  "pins-file" | "conflict" | "comment" | "link-comment" | "link-title" | "struck";

export const isMarkdown = (path: string): boolean => /\.(?:md|markdown|mdx)$/i.test(path);

/** A file, parsed once. One that is not markdown is plain text, with a paragraph for each run of lines. */
export class Document extends Source {
  readonly runtime: Runtime;
  readonly markdown: boolean;
  readonly frontmatter?: FrontmatterBlock;
  readonly body: Span;
  readonly outline: Outline;
  readonly codeBlocks: readonly Block[];
  /** Code blocks and inline code together. */
  readonly code: readonly Span[];
  readonly comments: readonly Span[];
  readonly struck: readonly Span[];
  /** Closed tags with "example" in their name, the tags included. */
  readonly examples: readonly Span[];
  /** Merge conflicts, their markers included. */
  readonly conflicts: readonly Span[];
  /** All text that meets no requirement. `whyHidden` gives the cause. */
  readonly hidden: readonly Span[];
  /** The part of `hidden` that not even `raw` may count: conflicts, or all of a pins file. */
  readonly neverCounted: readonly Span[];
  readonly #causes: readonly (readonly [HiddenCause, readonly Span[]])[];
  /** Comments in the form of a link definition, and links' titles. */
  readonly #linkAsides: readonly Span[];
  readonly #closedTags: ReadonlySet<string>;
  readonly #views = new Map<string, View>();
  #unwrapping?: Edit[];
  #marks?: Span[];
  #reading?: View;
  #sections?: Section[];

  /** Throws an UnreadableError past a limit. */
  constructor(path: string, saved: string, { isPinsFile = false, runtime = PORTABLE } = {}) {
    super(path, saved);
    const { text } = this;
    this.runtime = runtime;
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
    const isText = (at: number): boolean =>
      at < this.body.start || (spanAt(this.code, at) ?? spanAt(this.comments, at)) !== undefined;
    this.examples = findExamples(text, this.#closedTags, isText);
    this.conflicts = findConflicts(text, this.codeBlocks);
    const { links } = this.outline;
    const linkComments = this.markdown
      ? findLinkComments(text, this.body.start, this.code, links)
      : [];
    const linkTitles = findLinkTitles(text, links).filter(
      ({ start }) => !spanAt(linkComments, start),
    );
    this.#linkAsides = merge([...linkComments, ...linkTitles]);
    this.neverCounted = isPinsFile ? [this.whole] : this.conflicts;
    this.#causes = [
      [isPinsFile ? "pins-file" : "conflict", this.neverCounted],
      ["comment", this.comments],
      ["link-comment", linkComments],
      ["link-title", linkTitles],
      ["struck", this.struck],
    ];
    this.hidden = merge(this.neverCounted.concat(this.comments, this.#linkAsides, this.struck));
  }

  #parse(): Outline {
    if (
      this.frontmatter &&
      byteLength(this.slice(this.frontmatter.yaml)) > LIMITS.frontmatterBytes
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
    return outlineOf(parseForPositions(text, this.runtime), this, this.body.start);
  }

  /** The mdast tree of `text` as it is written, frontmatter included. It has no children unless the file is markdown. */
  get tree(): Root {
    return this.once(treeOf);
  }

  get whole(): Span {
    return { start: 0, end: this.text.length };
  }

  #unclosed(mark: "*" | "~", parsed: readonly Span[]): Span[] {
    if (this.isLatin) return [];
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
      ...frontmatterMarks(this),
      ...emphasisMarks,
      ...doubleMarks(this.#unclosed("*", emphasisMarks)),
      ...codeMarks(this.text, codeSpans),
      ...escapeMarks(this.text, this.body.start, this.code),
      ...[...this.comments, ...this.#linkAsides].flatMap((span) =>
        looseMarks(this.slice(span), span.start),
      ),
    ]));
  }

  #otherHidden(keeps: ViewOptions["keeps"]): Span[] {
    return this.#causes
      .filter(([cause]) => cause !== "comment" && cause !== "struck" && cause !== keeps)
      .flatMap(([, spans]) => spans);
  }

  #edits({ marks, comments, struck, keeps, tildes }: ViewOptions): Edit[] {
    this.#unwrapping ??= [
      ...foldEdits(this),
      ...(this.markdown ? lineBreakEdits(this.text, this.outline.blocks) : []),
      ...compositionEdits(this),
    ];
    const isEmphasis = ({ start }: Span): boolean => /[*_]/.test(this.text.charAt(start));
    return this.#unwrapping.concat(
      marks === "all" ? this.marks : [],
      marks === "emphasis" ? this.marks.filter(isEmphasis) : [],
      comments ? this.comments : [],
      struck ? this.struck : [],
      comments || struck ? this.#otherHidden(keeps) : [],
      tildes ? doubleMarks(this.struck.filter(({ start }) => this.text[start] === "~")) : [],
    );
  }

  /** The unwrapped source: as written, in NFC, with each line break inside a paragraph or a folded YAML value made one space. */
  view(options: ViewOptions = {}): View {
    const { marks, keeps, tildes } = options;
    const hidesMore = this.#linkAsides.length > 0 || this.neverCounted.length > 0;
    const comments = options.comments === true && (hidesMore || this.comments.length > 0);
    const struck = options.struck === true && (hidesMore || this.struck.length > 0);
    const key = `${marks}${comments}${struck}${keeps}${tildes}`;
    let view = this.#views.get(key);
    if (!view)
      this.#views.set(
        key,
        (view = new View(this.text, this.#edits({ marks, comments, struck, keeps, tildes }))),
      );
    return view;
  }

  /** A view that also lacks `more`. It is built anew each time. */
  viewWithout(more: readonly Edit[], options: ViewOptions): View {
    return more.length === 0
      ? this.view(options)
      : new View(this.text, this.#edits(options).concat(more));
  }

  /** The words that a reader sees: unwrapped, with no markup, link targets or hidden text. */
  get reading(): View {
    if (this.#reading) return this.#reading;
    const { text, outline } = this;
    const options = { marks: "all", comments: true, struck: true } as const;
    const more = [
      ...outline.linkMarks,
      ...alertMarks(text, outline.blocks),
      ...(this.markdown
        ? renderingEdits(this).filter(({ start }) => !spanAt(this.code, start))
        : []),
      ...(this.markdown
        ? tagEdits(text, this.#closedTags, this.code)
        : lineBreakEdits(text, outline.blocks)),
    ];
    return (this.#reading = this.viewWithout(more, options));
  }

  /** A heading that is quoted, or part of an example, neither opens nor ends a section. */
  get sections(): readonly Section[] {
    return (this.#sections ??= this.#sectionsOf(
      this.#headings().filter(({ quoted, start }) => !quoted && !spanAt(this.examples, start)),
    ));
  }

  /** The text of every heading that a renderer gives an anchor, whether or not it opens a section. */
  get headingTitles(): string[] {
    return this.#sectionsOf(this.#headings()).map(({ title }) => title);
  }

  #headings(): Block[] {
    // A conflict's `=======` makes a heading of the text above it, which may start before the conflict.
    return this.outline.blocks.filter(
      ({ kind, start, end }) =>
        kind === "heading" && !this.isHidden(start) && !spanAt(this.conflicts, end - 1),
    );
  }

  #sectionsOf(headings: readonly Block[]): Section[] {
    return sectionsOf(
      headings,
      this.text.length,
      // Most headings are plain, and need no view of the whole file.
      (heading) =>
        /[^ -~]|[*_`~&<[\\]/.test(this.slice(heading))
          ? this.reading.slice(heading)
          : this.slice(heading),
    );
  }

  /** The innermost section that holds `offset`. */
  sectionAt(offset: number): Section | undefined {
    return lastStarting(this.sections, offset);
  }

  whyHidden(offset: number): HiddenCause | undefined {
    return this.#causes.find(([, spans]) => spanAt(spans, offset))?.[0];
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
