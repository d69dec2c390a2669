/** Lowers operators and assignments. */
import type * as t from "@babel/types";
import { binary, literal, member, negation, unknown } from "../nodes.js";
import type { Expression, Operator } from "../program.js";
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

const isNothing = (value: Expression): Expression =>
  binary(binary(value, "==", literal(null)), "or", binary(value, "==", literal(undefined)));

/** In `found?.length ?? 0`, a missing list counts as an empty one. */
function lengthOrZero(
  lower: Lowering,
  { left, operator, right }: t.BinaryExpression | t.LogicalExpression,
): Expression | undefined {
  const hasZero =
    ["??", "||"].includes(operator) && right.type === "NumericLiteral" && right.value === 0;
  if (!hasZero || left.type !== "OptionalMemberExpression" || left.computed) return undefined;
  if (left.property.type !== "Identifier" || left.property.name !== "length") return undefined;
  return member(binary(lower.expression(left.object), "??", { kind: "list", items: [] }), "length");
}

export function operation(
  lower: Lowering,
  node: t.BinaryExpression | t.LogicalExpression,
): Expression {
  const operator = OPERATORS[node.operator];
  if (!operator) return lower.unknown(`the operator ${node.operator}`, node);
  const left = lengthOrZero(lower, node) ?? lower.expression(node.left);
  if (node.right.type === "NullLiteral" && node.operator === "==") return isNothing(left);
  if (node.right.type === "NullLiteral" && node.operator === "!=") return negation(isNothing(left));
  return binary(left, operator, lower.expression(node.right));
}

function applied(left: Expression, operator: string, right: Expression): Expression {
  const known = OPERATORS[operator];
  return known ? binary(left, known, right) : unknown(`the operator ${operator}`, left, right);
}

/** `operator` is `+` for `+=`, and empty for `=`. */
export function assignment(
  lower: Lowering,
  target: t.Node,
  operator: string,
  value: Expression,
): Expression {
  const changed = operator === "" ? value : applied(lower.expression(target), operator, value);
  return { kind: "bind", target: lower.target(target), value: changed, declares: false };
}

export function unary(lower: Lowering, node: t.UnaryExpression): Expression {
  if (node.operator === "!") return negation(lower.expression(node.argument));
  if (node.operator === "-") return binary(literal(-1), "*", lower.expression(node.argument));
  if (node.operator === "delete")
    return assignment(lower, node.argument, "", unknown("a deleted field"));
  return lower.unknown(`the operator ${node.operator}`, node);
}

export function update(lower: Lowering, node: t.UpdateExpression): Expression {
  const sign = node.operator === "++" ? "+" : "-";
  const changed = assignment(lower, node.argument, sign, literal(1));
  return node.prefix ? changed : binary(changed, sign, literal(-1));
}
