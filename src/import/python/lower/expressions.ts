import type { SyntaxNode } from "@lezer/common";
import { binary, literal, member, variable } from "../../nodes.js";
import type { Expression, Item, Operator } from "../../program.js";
import { callOf } from "./calls.js";
import { comprehension } from "./comprehensions.js";
import { condition, isCondition } from "./conditions.js";
import { lambda } from "./definitions.js";
import { string } from "./literals.js";
import { childrenOf } from "./parse.js";
import { assignment } from "./targets.js";
import {
  addResult,
  commaSeparated,
  intrinsic,
  listOf,
  RESULTS,
  spelled,
  splitAt,
  unknown,
  type Scope,
} from "./tree.js";

const ARITHMETIC: readonly Operator[] = ["+", "-", "*", "/", "%"];

export function arithmetic(
  line: number,
  left: Expression,
  sign: string,
  right: Expression,
): Expression {
  if (sign === "|") return intrinsic(line, "$union", left, right);
  const operator = ARITHMETIC.find((each) => each === sign);
  return operator ? binary(left, operator, right) : unknown(`the operator ${sign}`, [left, right]);
}

/** One of a comma-separated list: `a` or `*a`. */
export function item(run: readonly SyntaxNode[], scope: Scope): Item {
  const [first, second] = run;
  if (!first || !second) return expression(first, scope);
  const value = intrinsic(scope.source.line(first), "$iterate", expression(second, scope));
  return { kind: "spread", value };
}

const items = (nodes: readonly SyntaxNode[], scope: Scope): Expression =>
  listOf(commaSeparated(nodes).map((run) => item(run, scope)));

/** One value, or a tuple without brackets. None when there is nothing. */
export function expressions(nodes: readonly SyntaxNode[], scope: Scope): Expression {
  if (nodes.length === 0) return literal(null);
  return nodes.length === 1 ? expression(nodes[0], scope) : items(nodes, scope);
}

/** `key: value` as a list of the two, or `**other` as all its pairs. */
export function pair(run: readonly SyntaxNode[], scope: Scope): Item {
  const [first, second, third] = run;
  if (third || !first) return listOf([expression(first, scope), expression(third, scope)]);
  const value = intrinsic(scope.source.line(first), "$pairs", expression(second, scope));
  return { kind: "spread", value };
}

function subscript(object: Expression, node: SyntaxNode, scope: Scope): Expression {
  const inner = childrenOf(node).slice(1, -1);
  const [only] = inner;
  const line = scope.source.line(node);
  if (only?.name !== "Slice" || inner.length > 1)
    return intrinsic(line, "$item", object, expressions(inner, scope));
  const [from, to, step] = splitAt(childrenOf(only), ":").map(
    ([end]) => end && expression(end, scope),
  );
  if (step) return unknown("a slice with a step", [object]);
  return intrinsic(line, "$slice", object, from ?? literal(null), to ?? literal(null));
}

export function yielded(node: SyntaxNode, scope: Scope): Expression {
  const line = scope.source.line(node);
  const rest = childrenOf(node).slice(1);
  if (rest[0]?.name !== "from") return addResult(line, expressions(rest, scope));
  return intrinsic(line, "$extend", variable(RESULTS), expression(rest[1], scope));
}

export function expression(node: SyntaxNode | undefined, scope: Scope): Expression {
  if (!node) return unknown("a missing value");
  if (isCondition(node)) return condition(node, scope);
  const { text } = scope.source;
  const line = scope.source.line(node);
  const children = childrenOf(node);
  const inner = children.slice(1, -1);
  const [first, second] = children;
  const child = (index: number): Expression => expression(children[index], scope);
  switch (node.name) {
    case "String":
    case "FormatString":
    case "ContinuedString":
      return string(node, scope);
    case "Number": {
      const value = Number(text(node).replaceAll("_", ""));
      // `str(1.0)` is not "1", and the tree has one kind of number.
      const isWholeFloat = Number.isInteger(value) && text(node).includes(".");
      return Number.isNaN(value) || isWholeFloat ? unknown("a number") : literal(value);
    }
    case "Boolean":
      return literal(text(node) === "True");
    case "None":
      return literal(null);
    case "VariableName":
      return variable(spelled(scope, text(node)));
    case "ParenthesizedExpression":
      return expressions(inner, scope);
    case "AwaitExpression":
      return child(1);
    case "TupleExpression":
      return intrinsic(line, "$tuple", items(inner, scope));
    case "ArrayExpression":
      return intrinsic(line, "$list", items(inner, scope));
    case "SetExpression":
      return intrinsic(line, "$set", items(inner, scope));
    case "DictionaryExpression":
      return intrinsic(line, "$dict", listOf(commaSeparated(inner).map((run) => pair(run, scope))));
    case "ComprehensionExpression":
      return comprehension(line, inner, scope);
    case "ArrayComprehensionExpression":
      return intrinsic(line, "$list", comprehension(line, inner, scope));
    case "SetComprehensionExpression":
      return intrinsic(line, "$set", comprehension(line, inner, scope));
    case "DictionaryComprehensionExpression":
      return intrinsic(line, "$dict", comprehension(line, inner, scope));
    case "MemberExpression":
      return second?.name === "Subscript"
        ? subscript(child(0), second, scope)
        : member(child(0), text(children[2] ?? node));
    case "CallExpression":
      return callOf(line, first, second, scope);
    case "BinaryExpression":
      return arithmetic(line, child(0), text(second ?? node), child(2));
    case "UnaryExpression":
      return text(node).startsWith("-")
        ? binary(literal(0), "-", child(1))
        : unknown("an operator", [child(1)]);
    case "ConditionalExpression":
      return { kind: "choice", test: child(2), then: child(0), otherwise: child(4) };
    case "NamedExpression":
      return assignment(children.slice(0, 1), child(2), scope);
    case "LambdaExpression":
      return lambda(node, scope);
    case "YieldExpression":
      return unknown("what is sent to a generator", [yielded(node, scope)]);
    default:
      return unknown("an unusual expression");
  }
}
