/** Calls and their arguments. */
import type { SyntaxNode } from "@lezer/common";
import { literal, variable } from "../../nodes.js";
import type { Call, Expression, Item } from "../../program.js";
import { asAssertion } from "./assertions.js";
import { comprehension } from "./comprehensions.js";
import { expression, item } from "./expressions.js";
import { childrenOf } from "./parse.js";
import { assignment } from "./targets.js";
import { calledName, commaSeparated, computed, intrinsic, unknown, type Scope } from "./tree.js";

export function withArguments(
  line: number,
  callee: Expression,
  list: SyntaxNode | undefined,
  scope: Scope,
): Call {
  const nodes = list ? childrenOf(list).slice(1, -1) : [];
  if (nodes.some((node) => node.name === "for"))
    return { kind: "call", line, callee, args: [comprehension(line, nodes, scope)] };
  const args: Item[] = [];
  const named = new Map<string, Expression>();
  let target = callee;
  for (const run of commaSeparated(nodes)) {
    const [first = "", sign] = run.slice(0, -1).map(scope.source.text);
    if (sign === "=") named.set(first, expression(run[2], scope));
    else if (sign === ":=")
      args.push(assignment(run.slice(0, 1), expression(run[2], scope), scope));
    else if (first === "**") {
      const what = "a call with **";
      target = computed(line, what, [target, unknown(what, [expression(run[1], scope)])]);
    } else args.push(item(run, scope));
  }
  return { kind: "call", line, callee: target, args, named: Object.fromEntries(named) };
}

export function callOf(
  line: number,
  callee: SyntaxNode | undefined,
  list: SyntaxNode | undefined,
  scope: Scope,
): Expression {
  const written = callee ? scope.source.text(callee) : "";
  if (written === "super" && scope.method)
    return intrinsic(
      line,
      "$super",
      variable(scope.method.className),
      variable(scope.method.receiver),
    );
  const value = expression(callee, scope);
  const what = literal(`a call of \`${calledName(value) || "a function"}\``);
  const noted = intrinsic(line, "$at", literal(line), what, value);
  return asAssertion(withArguments(line, noted, list, scope), written, scope);
}
