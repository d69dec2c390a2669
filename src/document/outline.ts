import type { Nodes, Parent, Root } from "mdast";
import { LIMITS, UnreadableError } from "./limits.js";
import type { Source } from "./source.js";
import { byStart, type Span } from "./span.js";

export interface Block extends Span {
  readonly kind: "paragraph" | "heading" | "cell" | "code";
  /** A heading's level. */
  readonly depth?: number;
  /** A fence's language, or "" for a fence with none. Indented code has no such key. */
  readonly lang?: string;
  /** The block just above the list that this block is in. It is a lead-in if it ends in a colon. */
  readonly listIntro?: Block;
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

type Context = Pick<Block, "listIntro" | "container" | "quoted">;

const VERBATIM_HTML = /^\s*<(?:pre|script|style|textarea)\b/i;

export function tooDeep(line: number): UnreadableError {
  return new UnreadableError(
    `it nests deeper than the limit of ${LIMITS.nesting} levels`,
    "Flatten the quotes, lists or emphasis on this line.",
    line,
  );
}

/** @param base The offset in `source` of the text that was parsed. */
export function outlineOf(root: Root, source: Source, base: number): Outline {
  const outline = emptyOutline();
  const { text } = source;
  const definitions = new Map<string, string>();
  const references: (Span & { identifier: string })[] = [];
  const spanOf = (node: Nodes): Span => ({ start: base + node.position!.start.offset!, end: base + node.position!.end.offset! });

  /** Parsers differ on the white space at a block's ends, and in a cell on the pipes. */
  function trimmed({ start, end }: Span): Span {
    while (start < end && isBlank(text[start]!)) start++;
    while (start < end && isBlank(text[end - 1]!)) end--;
    return { start, end };
  }
  const inner = (node: Parent): Span | undefined =>
    node.children.length > 0 ? { start: spanOf(node.children[0]!).start, end: spanOf(node.children.at(-1)!).end } : undefined;
  const addBlock = (kind: Block["kind"], span: Span, more: Partial<Block>): void =>
    void outline.blocks.push({ kind, ...trimmed(span), ...more });

  function record(node: Nodes, context: Context): void {
    const { start, end } = spanOf(node);
    switch (node.type) {
      case "paragraph":
      case "tableCell": {
        const content = inner(node);
        if (content) addBlock(node.type === "paragraph" ? "paragraph" : "cell", content, context);
        break;
      }
      case "heading":
        addBlock("heading", { start, end }, { ...context, depth: node.depth });
        break;
      case "code":
        addBlock(
          "code",
          { start, end },
          /^\s*(?:```|~~~)/.test(text.slice(start, start + 8)) ? { ...context, lang: node.lang ?? "" } : context,
        );
        break;
      case "emphasis":
      case "strong": {
        const width = node.type === "strong" ? 2 : 1;
        outline.emphasisMarks.push({ start, end: start + width }, { start: end - width, end });
        break;
      }
      case "inlineCode":
        outline.codeSpans.push({ start, end });
        break;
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
        if (node.type === "definition" && !definitions.has(node.identifier)) definitions.set(node.identifier, node.url);
        outline.links.push({ kind: node.type, ...trimmed({ start, end }), url: node.url });
        break;
    }
  }

  const stack: { node: Nodes; parent: Nodes; level: number; context: Context; previous?: Nodes }[] = [];
  function descend(parent: Nodes & Parent, level: number, context: Context): void {
    const children = parent.children as Nodes[];
    for (let i = children.length; i-- > 0;) stack.push({ node: children[i]!, parent, level, context, previous: children[i - 1] });
  }
  descend(root, 0, {});
  for (let next; (next = stack.pop());) {
    const { node, parent, previous } = next;
    let { context, level } = next;
    if (parent === root) outline.topLevel.push(trimmed(spanOf(node)));
    if (node.type === "text") continue;
    if (NESTS.has(node.type) && ++level > LIMITS.nesting) throw tooDeep(source.position(spanOf(node).start).line);
    if (node.type === "list" && (previous?.type === "paragraph" || previous?.type === "heading")) {
      context = { ...context, listIntro: outline.blocks.at(-1) };
    } else if (node.type === "list" && (previous?.type === "list" || previous?.type === "html")) {
      context = { ...context, listIntro: introAcross(outline.blocks, text) ?? context.listIntro };
    } else if (node.type === "listItem" || node.type === "tableRow") {
      context = { ...context, container: trimmed(spanOf(node)) };
    } else if (node.type === "blockquote") {
      context = { ...context, quoted: true };
    } else if (node.type === "html" && HOLDS_BLOCKS.has(parent.type)) {
      addBlock(VERBATIM_HTML.test(node.value) ? "code" : "paragraph", spanOf(node), context);
    }
    record(node, context);
    if ("children" in node) descend(node, level, context);
  }
  for (const { start, end, identifier } of references)
    outline.links.push({ kind: "reference", start, end, url: definitions.get(identifier) ?? "" });
  outline.links.sort(byStart);
  outline.emphasisMarks.sort(byStart);
  outline.linkMarks.sort(byStart);
  return outline;
}

/** A comment or a change of bullet splits a list in the tree, but not for a reader. */
function introAcross(blocks: readonly Block[], text: string): Block | undefined {
  const above = blocks.findLast((block) => !text.startsWith("<!--", block.start));
  return above?.container ? above.listIntro : above;
}

const isBlank = (character: string): boolean => character === " " || character === "\n" || character === "\t";
const NESTS = new Set(["blockquote", "listItem", "emphasis", "strong", "delete", "link", "linkReference"]);
const HOLDS_BLOCKS = new Set(["root", "blockquote", "listItem"]);
