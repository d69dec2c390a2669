import type { SyntaxNode } from "@lezer/common";
import type { Expression, Statement } from "../../program.js";
import { expression, expressions, item, pair } from "./expressions.js";
import { targetOf } from "./targets.js";
import { addResult, call, intrinsic, returningResults, withoutSpread, type Scope } from "./tree.js";

export function loop(
  line: number,
  header: readonly SyntaxNode[],
  scope: Scope,
  body: () => Statement[],
): Statement {
  const middle = header.findIndex((node) => node.name === "in");
  const list = intrinsic(line, "$iterate", expressions(header.slice(middle + 1), scope));
  return { kind: "each", list, target: targetOf(header.slice(0, middle), scope), body: body() };
}

function nextClause(nodes: readonly SyntaxNode[]): number {
  const at = nodes.findIndex((node, i) => i > 0 && ["for", "if"].includes(node.name));
  return at < 0 ? nodes.length : at;
}

/** The loops that a comprehension stands for, in a function of their own. */
export function comprehension(
  line: number,
  written: readonly SyntaxNode[],
  scope: Scope,
): Expression {
  const nodes = written.filter((node) => node.name !== "async");
  const head = nodes.slice(0, nextClause(nodes));
  const inner: Scope = scope.classBody
    ? { ...scope, classBody: { ...scope.classBody, members: new Set(scope.classBody.members) } }
    : scope;
  const clauses = (rest: readonly SyntaxNode[]): Statement[] => {
    if (rest.length === 0) {
      const value = head[1]?.name === ":" ? pair(head, inner) : item(head, inner);
      return [addResult(line, withoutSpread(value))];
    }
    const end = nextClause(rest);
    const body = (): Statement[] => clauses(rest.slice(end));
    if (rest[0]?.name === "for") return [loop(line, rest.slice(1, end), inner, body)];
    return [{ kind: "if", line, test: expression(rest[1], inner), then: body(), otherwise: [] }];
  };
  const body = returningResults(clauses(nodes.slice(head.length)));
  return call(line, { kind: "function", parameters: [], body });
}
