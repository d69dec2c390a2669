/** Lowers operators and assignments. */
import type * as t from "@babel/types";
import type { Expression, Operator } from "../program.js";
import { binary, isNothing, literal, negation } from "./assertions.js";
import type { Lowering } from "./lower.js";

const OPERATORS: Readonly<Record<string, Operator>> = {
  "+": "+",
  "-": "-",
  "*": "*",
  "/": "/",
  "%": "%",
  "<": "<",
  "<=": "<=",
  ">": ">",
  ">=": ">=",
  "===": "==",
  "==": "==",
  "!==": "!=",
  "!=": "!=",
  "&&": "and",
  "||": "or",
  "??": "??",
};

export function operation(
  lower: Lowering,
  node: t.BinaryExpression | t.LogicalExpression,
): Expression {
  const operator = OPERATORS[node.operator];
  if (!operator) return lower.unknown(`the operator ${node.operator}`, node);
  const left = lower.expression(node.left);
  if (node.right.type === "NullLiteral" && node.operator === "==") return isNothing(left);
  if (node.right.type === "NullLiteral" && node.operator === "!=") return negation(isNothing(left));
  return binary(left, operator, lower.expression(node.right));
}

export function assignment(
  lower: Lowering,
  target: t.Node,
  operator: string,
  value: Expression,
): Expression {
  const known = OPERATORS[operator];
  const old = (): Expression => lower.expression(target);
  const changed: Expression =
    operator === ""
      ? value
      : known
        ? binary(old(), known, value)
        : { kind: "unknown", what: `the operator ${operator}`, parts: [old(), value] };
  return { kind: "bind", target: lower.target(target), value: changed, declares: false };
}

export function unary(lower: Lowering, node: t.UnaryExpression): Expression {
  if (node.operator === "!") return negation(lower.expression(node.argument));
  if (node.operator === "-") return binary(literal(-1), "*", lower.expression(node.argument));
  if (node.operator === "delete")
    return assignment(lower, node.argument, "", {
      kind: "unknown",
      what: "a deleted field",
      parts: [],
    });
  return lower.unknown(`the operator ${node.operator}`, node);
}

export function update(lower: Lowering, node: t.UpdateExpression): Expression {
  const sign = node.operator === "++" ? "+" : "-";
  const changed = assignment(lower, node.argument, sign, literal(1));
  return node.prefix ? changed : binary(changed, sign, literal(-1));
}
