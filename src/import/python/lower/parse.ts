/** Python source as the parser's tree. The parser recovers from errors, so they are looked for. */

import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { masked, respell } from "./respell.js";

export interface Parsed {
  readonly top: SyntaxNode;
  readonly text: (node: SyntaxNode) => string;
  readonly slice: (from: number, to: number) => string;
  readonly line: (node: SyntaxNode) => number;
  /** The first line that is not Python. Nothing in the tree can then be trusted. */
  readonly brokenLine: number | undefined;
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child !== null; child = child.nextSibling) {
    if (child.name !== "Comment") children.push(child);
  }
  return children;
}

/** The parser lets a stray indent pass, and would move the statement to another block. */
function misaligned(block: SyntaxNode, source: string): SyntaxNode | undefined {
  const indent = (node: SyntaxNode): number =>
    node.from - source.lastIndexOf("\n", node.from - 1) - 1;
  const statements = block.getChildren("Statement");
  const expected = block.name === "Script" || !statements[0] ? 0 : indent(statements[0]);
  return statements.find((statement) => indent(statement) !== expected);
}

function firstError(top: SyntaxNode, source: string): number | undefined {
  let first = Infinity;
  top.cursor().iterate((node) => {
    if (node.type.isError) first = Math.min(first, node.from);
    if (node.name !== "Script" && node.name !== "Body") return;
    first = Math.min(first, misaligned(node.node, source)?.from ?? Infinity);
  });
  return first === Infinity ? undefined : first;
}

export function parse(written: string): Parsed {
  const source = respell(written.replace(/\r\n?/g, "\n"));
  const shown = masked(source);
  const top = parser.parse(shown).topNode;
  const lines = new Uint32Array(source.length + 1);
  for (let at = 0, line = 1; at <= source.length; at++) {
    lines[at] = line;
    if (source[at] === "\n") line++;
  }
  const error = firstError(top, shown);
  return {
    top,
    text: (node) => source.slice(node.from, node.to),
    slice: (from, to) => source.slice(from, to),
    line: (node) => lines[node.from] ?? 1,
    brokenLine: error === undefined ? undefined : lines[Math.min(error, source.trimEnd().length)],
  };
}
