import type { Code, Nodes, Parent, Root } from "mdast";
import { LIMITS } from "../text/limits.js";
import type { Source } from "../text/source.js";
import { byStart, type Span } from "../text/span.js";
import { tooDeep } from "./nesting.js";

export interface Block extends Span {
  readonly kind: "paragraph" | "heading" | "cell" | "code";
  /** A heading's level. */
  readonly depth?: number;
  /** A fence's language, or "" for a fence with none. Indented code has none. */
  readonly lang?: string;
  /** The block just above the list that this block is in. It is a lead-in if it ends in a colon. */
  readonly listIntro?: Block;
  /** The block just above the quote that this block is in, when no list is nearer. */
  readonly quoteIntro?: Block;
  /** For a later cell of a table row, the first one. */
  readonly firstCell?: Block;
  /** For a cell in the body of a table, the one that heads its column. */
  readonly headCell?: Block;
  /** The list item or table row around this block. */
  readonly container?: Span;
  readonly quoted?: boolean;
}

export interface Link extends Span {
  readonly kind: "link" | "image" | "definition" | "reference";
  readonly url: string;
}

/** All that is kept of the tree. Each list is in source order. */
export interface Outline {
  readonly blocks: Block[];
  /** The children of the root, such as a whole list or table. */
  readonly topLevel: Span[];
  readonly emphasisMarks: Span[];
  /** Inline code, with its backticks. */
  readonly codeSpans: Span[];
  readonly struck: Span[];
  readonly links: Link[];
  /** The brackets and destinations around links' text. */
  readonly linkMarks: Span[];
}

export const emptyOutline = (): Outline => ({
  blocks: [],
  topLevel: [],
  emphasisMarks: [],
  codeSpans: [],
  struck: [],
  links: [],
  linkMarks: [],
});

type Context = Pick<
  Block,
  "listIntro" | "quoteIntro" | "firstCell" | "headCell" | "container" | "quoted"
>;

const VERBATIM_HTML = /^\s*<(?:pre|script|style|textarea)\b/i;

/** @param base The offset in `source` of the text that was parsed. */
export function outlineOf(root: Root, source: Source, base: number): Outline {
  const outline = emptyOutline();
  const { text } = source;
  const definitions = new Map<string, string>();
  const references: (Span & { identifier: string })[] = [];
  const spanOf = ({ position }: Nodes): Span => ({
    start: base + (position?.start.offset ?? 0),
    end: base + (position?.end.offset ?? 0),
  });

  /** Parsers differ on the white space at a block's ends, and in a cell on the pipes. */
  function trimmed({ start, end }: Span): Span {
    while (start < end && isBlank(text.charCodeAt(start))) start++;
    while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
    return { start, end };
  }
  function inner({ children }: Parent): Span | undefined {
    const first = children[0];
    const last = children.at(-1);
    return first && last && { start: spanOf(first).start, end: spanOf(last).end };
  }
  function addBlock(
    kind: Block["kind"],
    span: Span,
    { listIntro, quoteIntro, firstCell, headCell, container, quoted }: Context,
    depth?: number,
    lang?: string,
  ): void {
    const { start, end } = trimmed(span);
    outline.blocks.push({
      kind,
      start,
      end,
      depth,
      lang,
      listIntro,
      quoteIntro,
      firstCell,
      headCell,
      container,
      quoted,
    });
  }

  function record(node: Nodes, span: Span, context: Context): void {
    const { start, end } = span;
    switch (node.type) {
      case "paragraph":
      case "tableCell": {
        const content = inner(node);
        if (content) addBlock(node.type === "paragraph" ? "paragraph" : "cell", content, context);
        break;
      }
      case "heading":
        addBlock("heading", span, context, node.depth);
        break;
      case "code":
        addBlock("code", span, context, undefined, langOf(node, source.slice(span)));
        break;
      case "emphasis":
      case "strong": {
        const width = node.type === "strong" ? 2 : 1;
        outline.emphasisMarks.push({ start, end: start + width }, { start: end - width, end });
        break;
      }
      case "delete":
        if (text.startsWith("~~", start)) outline.struck.push({ start, end });
        break;
      case "link":
      case "linkReference": {
        if (text[start] !== "[") break;
        const label = inner(node) ?? { start: start + 1, end: start + 1 };
        outline.linkMarks.push({ start, end: label.start }, { start: label.end, end });
        if (node.type === "link") outline.links.push({ kind: "link", start, end, url: node.url });
        else references.push({ start, end, identifier: node.identifier });
        break;
      }
      case "image":
      case "definition":
        if (node.type === "definition" && !definitions.has(node.identifier))
          definitions.set(node.identifier, node.url);
        outline.links.push({ kind: node.type, ...trimmed({ start, end }), url: node.url });
        break;
    }
  }

  /** @param previous The node before a list. */
  function introOf(previous: Nodes | undefined, { listIntro }: Context): Block | undefined {
    const last = previous?.type === "blockquote" ? previous.children.at(-1) : previous;
    if (last?.type === "paragraph" || last?.type === "heading") return outline.blocks.at(-1);
    return previous?.type === "list" || previous?.type === "html"
      ? (introAcross(outline.blocks, text) ?? listIntro)
      : listIntro;
  }

  /** @param previous The node before a quote. */
  function quoteIntroOf(previous: Nodes | undefined, context: Context): Block | undefined {
    if (!previous) return context.quoteIntro;
    if (!["paragraph", "heading", "html"].includes(previous.type)) return undefined;
    const above = lastSeen(outline.blocks, text);
    return above?.container === context.container ? above : undefined;
  }

  let heads: (Block | undefined)[] = [];
  const stack = [{ parent: root as Nodes & Parent, next: 0, level: 0, context: {} as Context }];
  for (let top; (top = stack[stack.length - 1]);) {
    const { parent } = top;
    const node = parent.children[top.next++];
    if (!node) {
      stack.pop();
      continue;
    }
    // Nodes come in many shapes, so each look at one is slow.
    const { type } = node;
    if (type === "text") continue;
    const span = spanOf(node);
    if (type === "inlineCode") {
      outline.codeSpans.push(span);
      continue;
    }
    let { context, level } = top;
    if (parent === root) outline.topLevel.push(trimmed(span));
    if (NESTS.has(type) && ++level > LIMITS.nesting)
      throw tooDeep(source.position(span.start).line);
    if (type === "table") heads = [];
    if (type === "tableCell") context = { ...context, headCell: heads[top.next - 1] };
    if (type === "list") {
      // A list that opens a quote follows what the quote follows, but does not continue another list.
      const around = parent.type === "blockquote" && top.next === 1 ? stack.at(-2) : undefined;
      const above = around?.parent.children[around.next - 2];
      const previous = above && above.type !== "list" ? above : parent.children[top.next - 2];
      context = {
        listIntro: introOf(previous, context),
        container: context.container,
        quoted: context.quoted,
      };
    } else if (type === "listItem" || type === "tableRow") {
      context = { listIntro: context.listIntro, container: trimmed(span), quoted: context.quoted };
    } else if (type === "blockquote") {
      const quoteIntro = quoteIntroOf(parent.children[top.next - 2], context);
      context = { ...context, quoteIntro, quoted: true };
    } else if (type === "html" && HOLDS_BLOCKS.has(parent.type)) {
      addBlock(VERBATIM_HTML.test(node.value) ? "code" : "paragraph", span, context);
    } else record(node, span, context);
    if (type === "tableCell" && node.children.length > 0) {
      const cell = outline.blocks.at(-1);
      if (top.next === 1) top.context = { ...context, firstCell: cell };
      if (stack.at(-2)?.next === 1) heads[top.next - 1] = cell;
    }
    if ("children" in node) stack.push({ parent: node, next: 0, level, context });
  }
  for (const { start, end, identifier } of references)
    outline.links.push({ kind: "reference", start, end, url: definitions.get(identifier) ?? "" });
  outline.links.sort(byStart);
  outline.emphasisMarks.sort(byStart);
  outline.linkMarks.sort(byStart);
  return outline;
}

/** Indented code may start with marks too, but then they are a line of its value. */
function langOf({ lang, value }: Code, written: string): string | undefined {
  const marks = /^\s*(?:```|~~~)/;
  if (!marks.test(written)) return undefined;
  const lines = (text: string): number => text.trim().split("\n").length;
  return marks.test(value) && lines(value) === lines(written) ? undefined : (lang ?? "");
}

const lastSeen = (blocks: readonly Block[], text: string): Block | undefined =>
  blocks.findLast((block) => !text.startsWith("<!--", block.start));

/** A comment or a change of bullet splits a list in the tree, but not for a reader. */
function introAcross(blocks: readonly Block[], text: string): Block | undefined {
  const above = lastSeen(blocks, text);
  return above?.container ? above.listIntro : above;
}

const isBlank = (code: number): boolean => code === 32 || code === 10 || code === 9;
const NESTS = new Set([
  "blockquote",
  "listItem",
  "emphasis",
  "strong",
  "delete",
  "link",
  "linkReference",
]);
const HOLDS_BLOCKS = new Set(["root", "blockquote", "listItem"]);
