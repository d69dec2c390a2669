/** String literals, with their fields and those that are joined by standing side by side. */
import type { SyntaxNode } from "@lezer/common";
import { literal } from "../../nodes.js";
import type { Expression } from "../../program.js";
import { expression } from "./expressions.js";
import { childrenOf } from "./parse.js";
import { contentOf, quotingOf } from "./strings.js";
import { computed, intrinsic, unknown, type Scope } from "./tree.js";

function field(node: SyntaxNode, scope: Scope): Expression {
  const [first, ...modifiers] = childrenOf(node).slice(1);
  const value = expression(first, scope);
  const isPlain = modifiers.every((each) => ["}", "!s"].includes(scope.source.text(each)));
  return isPlain
    ? intrinsic(scope.source.line(node), "$str", value)
    : computed(scope.source.line(node), "a formatted value", [value]);
}

function partsOf(node: SyntaxNode, scope: Scope): Expression[] {
  const quoting = quotingOf(scope.source.text(node));
  const content = (from: number, to: number): Expression => {
    const text = contentOf(scope.source.slice(from, to), quoting);
    return text === undefined ? unknown("an unusual escape in a string") : literal(text);
  };
  const parts: Expression[] = [];
  let at = node.from + quoting.opening;
  for (const replacement of node.getChildren("FormatReplacement")) {
    parts.push(content(at, replacement.from), field(replacement, scope));
    at = replacement.to;
  }
  return [...parts, content(at, node.to - quoting.closing)];
}

export function string(node: SyntaxNode, scope: Scope): Expression {
  const pieces = node.name === "ContinuedString" ? childrenOf(node) : [node];
  const parts = pieces.flatMap((piece) => partsOf(piece, scope));
  const value: Expression = parts.every((part) => part.kind === "literal")
    ? literal(parts.map((part) => part.value).join(""))
    : { kind: "template", parts };
  const { bytes } = quotingOf(scope.source.text(node));
  return bytes ? intrinsic(scope.source.line(node), "$bytes", value) : value;
}
