import type { Nodes, Parent, Root } from "mdast";
import { SkillpinError } from "../text/errors.js";
import { anyOf, sequence } from "../text/regex.js";
import { requireSatteri, type Satteri } from "./satteri.js";

const OPTIONS = { features: { gfm: { footnotes: false }, frontmatter: false } };

const BARE_URL = /(?::\/\/|www\.)[^\s|]{0,500}/;
const PIPE_AFTER_PUNCTUATION = /[.,:;!?*_~]\|/;
const PIPE_IN_TABLE_HEAD = /\|.{0,2000}\n[ \t>]*[-|: ]+(?:\n|$)/;

const BLOCK_START = /(?:^|[\n>]|[-*+.)\]][ \t])[ \t]{0,200}/;
const LINK_LABEL = /\[(?:[^[\]]|\\[[\]]){0,999}\]:/;
/** It starts from the `]:` and looks back, since that is rare and the start of a block is not. */
const DEFINITION_LINE = sequence([/\]:/, "(?<=", BLOCK_START, LINK_LABEL, ")", /.{0,2000}\n/]);
const INDENT = / {0,3}\t| {4}/;
const BLOCK_MARKER = / {0,3}(?:[#><=|]|[-*_]{3}|```|~~~)/;

/** The rare shapes that the two parsers are known to read differently. remark is the reference, so it gets them. */
const DISPUTED = [
  // A bare URL that runs into a pipe, in what may be a table's head or after punctuation: `www.a.b.|`.
  sequence([BARE_URL, anyOf(PIPE_AFTER_PUNCTUATION, PIPE_IN_TABLE_HEAD)], "i"),
  // Runs of different marks that touch, inside a word or after an escape.
  /[_~]\*+[a-z\d]|[a-z\d]\*+[_~]|\\[*_][*_]|\*_\*/i,
  // A task's box on the line after its bullet, or with its text on the next.
  /\[[ xX]\](?:(?<=\n[ \t]*...)\s|(?<=[-*+.)] +...)[ \t]*(?:\n|$))/,
  // A list item that is empty, or could be the rule under a table's head.
  /\n {0,3}(?:[-*+]|\d{1,9}[.)]|- \|)[ \t]*(?:\n|$)/,
  // A block or indented text on the line after a link definition: `[a]: b`, then `# c`.
  sequence([DEFINITION_LINE, anyOf(INDENT, BLOCK_MARKER)]),
];

const PLAIN_ITEM = /^(?:[-*+]|1[.)]) +[*`["]*[a-z]/i;

/**
 * Indented code is disputed in a quote, with no blank line above it, and before a list that could not interrupt a
 * paragraph, such as one that starts at 2.
 */
function hasDisputedCode(root: Root, text: string): boolean {
  const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;
  const from = (node: Nodes): string => text.slice(startOf(node), startOf(node) + 40);
  const parents: Parent[] = [root];
  for (let parent; (parent = parents.pop());) {
    for (let index = 0, node; (node = parent.children[index]); index++) {
      if (node.type === "list" || node.type === "listItem" || node.type === "blockquote")
        parents.push(node);
      if (node.type !== "code" || /^(?:```|~~~)/.test(from(node))) continue;
      const [previous, next] = [parent.children[index - 1], parent.children[index + 1]];
      const above = text.slice(Math.max(0, startOf(node) - 200), startOf(node));
      if (
        parent.type === "blockquote" ||
        next?.type === "blockquote" ||
        (previous && !/\n[ \t]*\n[ \t]*$/.test(above))
      )
        return true;
      if (next?.type === "list" && !PLAIN_ITEM.test(from(next))) return true;
    }
  }
  return false;
}

/** The native parser recurses into nested emphasis, and would overrun a thread's stack at some 100,000 levels. */
const MOST_MARKS = 50_000;

const isForRemark = (text: string): boolean =>
  DISPUTED.some((shape) => shape.test(text)) ||
  (text.length > MOST_MARKS && text.replace(/[^*_~]+/g, "").length > MOST_MARKS);

/** The optional package satteri, for the texts that it reads as remark does. SKILLPIN_PARSER forces the choice. */
export class NativeParser {
  #loaded?: { satteri?: Satteri };

  /** Undefined for a text that is left to remark. */
  parse(text: string): Root | undefined {
    const satteri = this.#choose();
    if (!satteri || isForRemark(text)) return undefined;
    try {
      const root = satteri.markdownToMdast(text, OPTIONS);
      return hasDisputedCode(root, text) ? undefined : root;
    } catch {
      return undefined;
    }
  }

  #choose(): Satteri | undefined {
    const forced = process.env.SKILLPIN_PARSER;
    if (!forced) return this.#load();
    if (forced === "remark") return undefined;
    if (forced !== "native")
      throw new SkillpinError(`SKILLPIN_PARSER must be remark or native, not ${forced}.`);
    const satteri = this.#load();
    if (satteri) return satteri;
    throw new SkillpinError(
      "SKILLPIN_PARSER is native, but the optional package satteri is not installed, or cannot load here.",
    );
  }

  /** Undefined where the package, or its binary for this platform, is missing. */
  #load(): Satteri | undefined {
    try {
      this.#loaded ??= { satteri: requireSatteri() };
    } catch {
      this.#loaded = {};
    }
    return this.#loaded.satteri;
  }
}
