/** Small builders of the neutral tree, and what lowering keeps track of. */
import type { SyntaxNode } from "@lezer/common";
import { literal, member, variable } from "../../nodes.js";
import type { Call, Expression, Item, Statement, Target } from "../../program.js";
import type { Intrinsic } from "../intrinsic.js";
import type { Parsed } from "./parse.js";

export interface Scope {
  readonly source: Parsed;
  readonly assertionLines: Set<number>;
  /** The names that `global` or `nonlocal` leave to an outer scope. */
  readonly outer: Set<string>;
  /** Set directly in a class, whose names its methods do not see. */
  readonly classBody?: { readonly name: string; readonly members: Set<string> };
  /** Set in a method, for `super()`. */
  readonly method?: { readonly className: string; readonly receiver: string };
  readonly isGenerator?: boolean;
}

/** The list that collects what a generator or a comprehension gives. No Python name has a `$`. */
export const RESULTS = "$results";

export const listOf = (items: readonly Item[]): Expression => ({ kind: "list", items });

export function unknown(what: string, parts: readonly Expression[] = []): Expression {
  return { kind: "unknown", what, parts };
}

/** As `unknown`, for what surely leaves its parts unchanged. */
export function computed(line: number, what: string, parts: readonly Expression[]): Expression {
  return intrinsic(line, "$computed", literal(what), ...parts);
}

export function bind(target: Target, value: Expression, declares = true): Expression {
  return { kind: "bind", target, value, declares };
}

export function call(line: number, callee: Expression, ...args: Item[]): Call {
  return { kind: "call", line, callee, args };
}

export function intrinsic(line: number, which: Intrinsic, ...args: Item[]): Call {
  return call(line, variable(which), ...args);
}

export const addResult = (line: number, value: Expression): Expression =>
  call(line, member(variable(RESULTS), "append"), value);

/** The body of a function that returns what `body` adds to the results. */
export const returningResults = (body: readonly Statement[]): Statement[] => [
  bind(variable(RESULTS), listOf([])),
  ...body,
  { kind: "return", value: variable(RESULTS) },
];

export const withoutSpread = (item: Item): Expression =>
  item.kind === "spread" ? item.value : item;

/** The last name of what is called: `b` for `a.b()`. */
export function calledName(callee: Expression): string {
  if (callee.kind === "call" && calledName(callee.callee) === "$at") {
    const noted = callee.args.at(-1);
    return noted ? calledName(withoutSpread(noted)) : "";
  }
  if (callee.kind === "name") return callee.name;
  return callee.kind === "member" && callee.key.kind === "literal" ? String(callee.key.value) : "";
}

/** The runs of nodes between those with this name. */
export function splitAt(nodes: readonly SyntaxNode[], separator: string): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs;
}

export const commaSeparated = (nodes: readonly SyntaxNode[]): SyntaxNode[][] =>
  splitAt(nodes, ",").filter((run) => run.length > 0);

/** A name as the tree spells it. */
export const spelled = ({ classBody }: Scope, text: string): string =>
  classBody?.members.has(text) ? `${classBody.name}.${text}` : text;

export function declared(scope: Scope, text: string): Target {
  scope.classBody?.members.add(text);
  return variable(spelled(scope, text));
}
