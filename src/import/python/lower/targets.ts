/** The left side of an assignment or a loop. */
import type { SyntaxNode } from "@lezer/common";
import { literal, variable } from "../../nodes.js";
import type { Expression, Target } from "../../program.js";
import { expression, expressions } from "./expressions.js";
import { childrenOf } from "./parse.js";
import { bind, commaSeparated, declared, unknown, type Scope } from "./tree.js";

const SEQUENCES = ["TupleExpression", "ArrayExpression"];

function unpacking(nodes: readonly SyntaxNode[], scope: Scope): Target {
  const runs = commaSeparated(nodes);
  const targets = runs.map((run) => targetOf(run.slice(-1), scope));
  const starred = runs.findIndex((run) => run.length > 1);
  if (starred < 0) return { kind: "list", items: targets.map((target) => ({ target })) };
  const items = targets.slice(0, starred).map((target) => ({ target }));
  if (starred === runs.length - 1) return { kind: "list", items, rest: targets[starred] };
  // The tree has no rest in the middle. No list has a field of this name, so these names become unknown.
  const fallback = unknown("a starred name before the last");
  const fields = targets.slice(starred).map((target) => ({ key: "$", target, fallback }));
  return { kind: "list", items, rest: { kind: "record", fields } };
}

export function targetOf(nodes: readonly SyntaxNode[], scope: Scope): Target {
  const [node] = nodes;
  if (!node || nodes.length > 1) return unpacking(nodes, scope);
  if (node.name === "VariableName") return declared(scope, scope.source.text(node));
  const children = childrenOf(node);
  if (node.name === "ParenthesizedExpression") return targetOf(children.slice(1, -1), scope);
  if (SEQUENCES.includes(node.name)) return unpacking(children.slice(1, -1), scope);
  const [object, access, property] = children;
  if (node.name !== "MemberExpression" || !access) return variable("$unused");
  const key = property
    ? literal(scope.source.text(property))
    : expressions(childrenOf(access).slice(1, -1), scope);
  return { kind: "member", object: expression(object, scope), key };
}

export function assignment(
  nodes: readonly SyntaxNode[],
  value: Expression,
  scope: Scope,
): Expression {
  const target = targetOf(nodes, scope);
  return bind(target, value, !(target.kind === "name" && scope.outer.has(target.name)));
}
