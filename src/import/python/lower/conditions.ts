/** `and`, `or`, `not` and comparisons. The parser reads `not a or b` as `not (a or b)`, so they are grouped anew. */
import type { SyntaxNode } from "@lezer/common";
import { binary, negation } from "../../nodes.js";
import type { Expression, Operator } from "../../program.js";
import { expression } from "./expressions.js";
import { childrenOf } from "./parse.js";
import { splitAt, unknown, type Scope } from "./tree.js";

const COMPARING = ["CompareOp", "in", "is", "not"];
const LOGICAL = ["and", "or", ...COMPARING];
const OPERATORS: readonly Operator[] = ["==", "!=", "<", "<=", ">", ">=", "in"];

export const isCondition = (node: SyntaxNode): boolean =>
  ["BinaryExpression", "UnaryExpression"].includes(node.name) &&
  childrenOf(node).some((child) => LOGICAL.includes(child.name));

const flattened = (node: SyntaxNode): SyntaxNode[] =>
  isCondition(node) ? childrenOf(node).flatMap(flattened) : [node];

function compared(left: Expression, words: readonly string[], right: Expression): Expression {
  const word = words.find((each) => each !== "not");
  const operator = word === "is" ? "==" : OPERATORS.find((each) => each === word);
  if (!operator) return unknown("a comparison", [left, right]);
  const test = binary(left, operator, right);
  return words.includes("not") ? negation(test) : test;
}

/** `a < b < c` is `a < b and b < c`. */
function comparison(nodes: readonly SyntaxNode[], scope: Scope): Expression {
  const [first, ...rest] = nodes;
  if (first?.name === "not") return negation(comparison(rest, scope));
  let left = expression(first, scope);
  let words: string[] = [];
  let chain: Expression | undefined;
  for (const node of rest) {
    if (COMPARING.includes(node.name)) {
      words.push(scope.source.text(node));
      continue;
    }
    const right = expression(node, scope);
    const link = compared(left, words, right);
    chain = chain ? binary(chain, "and", link) : link;
    left = right;
    words = [];
  }
  return chain ?? left;
}

export function condition(node: SyntaxNode, scope: Scope): Expression {
  const conjunction = (nodes: readonly SyntaxNode[]): Expression =>
    splitAt(nodes, "and")
      .map((run) => comparison(run, scope))
      .reduce((left, right) => binary(left, "and", right));
  return splitAt(flattened(node), "or")
    .map(conjunction)
    .reduce((left, right) => binary(left, "or", right));
}
