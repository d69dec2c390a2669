/** Functions and classes, with their decorators. */
import type { SyntaxNode } from "@lezer/common";
import { literal, member, variable } from "../../nodes.js";
import type { Expression, FunctionExpression, Slot, Statement, Target } from "../../program.js";
import { withArguments } from "./calls.js";
import { expression } from "./expressions.js";
import { childrenOf } from "./parse.js";
import { block } from "./statements.js";
import { titleOf } from "./title.js";
import {
  bind,
  commaSeparated,
  declared,
  intrinsic,
  listOf,
  returningResults,
  spelled,
  unknown,
  type Scope,
} from "./tree.js";

function functionOf(
  node: SyntaxNode,
  scope: Scope,
  body: (inner: Scope) => Statement[],
): FunctionExpression {
  const { source, assertionLines, classBody } = scope;
  const list = node.getChild("ParamList");
  const nodes = (list ? childrenOf(list) : []).filter(
    (each) => !["(", ")", "TypeDef"].includes(each.name),
  );
  const parameters: Slot[] = [];
  const unfollowed: Statement[] = [];
  let rest: Target | undefined;
  for (const run of commaSeparated(nodes)) {
    const written = run.find((each) => each.name === "VariableName");
    if (!written) continue;
    const target = variable(source.text(written));
    const stars = run[0] === written ? "" : source.text(run[0] ?? written);
    if (stars === "*") rest = target;
    else if (stars === "**" || rest) unfollowed.push(bind(target, unknown("a keyword argument")));
    else parameters.push({ target, fallback: run[2] && expression(run[2], scope) });
  }
  const first = parameters[0]?.target;
  const method =
    classBody && first?.kind === "name"
      ? { className: classBody.name, receiver: first.name }
      : scope.method;
  const inner: Scope = { source, assertionLines, outer: new Set(), method };
  return {
    kind: "function",
    line: source.line(node),
    parameters,
    rest,
    body: [...unfollowed, ...body(inner)],
  };
}

export const lambda = (node: SyntaxNode, scope: Scope): Expression =>
  functionOf(node, scope, (inner) => [
    { kind: "return", value: expression(node.lastChild ?? undefined, inner) },
  ]);

const yields = (node: SyntaxNode): boolean =>
  node.name === "yield" || (node.name !== "FunctionDefinition" && childrenOf(node).some(yields));

function docstringOf(body: SyntaxNode | null, scope: Scope): string {
  const first = body?.getChild("Statement");
  const string = first?.name === "ExpressionStatement" ? first.getChild("String") : null;
  const value = string && expression(string, scope);
  return value?.kind === "literal" ? String(value.value) : "";
}

function functionValue(node: SyntaxNode, ownName: string, scope: Scope): Expression {
  const body = node.getChild("Body");
  const isGenerator = body !== null && yields(body);
  const code = functionOf(node, scope, (inner) => {
    if (isGenerator) return returningResults(block(body, { ...inner, isGenerator }));
    return [...block(body, inner), { kind: "return", value: literal(null) }];
  });
  const title = literal(titleOf(ownName, docstringOf(body, scope), scope.classBody?.name));
  const line = scope.source.line(node);
  return intrinsic(line, "$function", code, literal(ownName), title, literal(isGenerator));
}

/** The statements of a class's body, and its value once they have run. */
function classValue(node: SyntaxNode, ownName: string, scope: Scope): [Statement[], Expression] {
  const line = scope.source.line(node);
  const inner = { ...scope, classBody: { name: ownName, members: new Set<string>() } };
  const body = block(node.getChild("Body"), inner);
  const fields = [...inner.classBody.members].map((each) => ({
    key: literal(each),
    value: variable(spelled(inner, each)),
  }));
  const { args } = withArguments(
    line,
    variable(ownName),
    node.getChild("ArgList") ?? undefined,
    scope,
  );
  return [body, intrinsic(line, "$class", listOf(args), { kind: "record", fields }, literal(line))];
}

function decorator(node: SyntaxNode, scope: Scope): Expression {
  const [first = "", ...rest] = node.getChildren("VariableName").map(scope.source.text);
  const value = rest.reduce(member, variable(spelled(scope, first)));
  const list = node.getChild("ArgList");
  return list ? withArguments(scope.source.line(node), value, list, scope) : value;
}

export function definition(statement: SyntaxNode, scope: Scope): Statement[] {
  const node =
    statement.name === "DecoratedStatement" ? (statement.lastChild ?? statement) : statement;
  const ownName = scope.source.text(node.getChild("VariableName") ?? node);
  const [before, plain] =
    node.name === "ClassDefinition"
      ? classValue(node, ownName, scope)
      : [[], functionValue(node, ownName, scope)];
  const value = statement
    .getChildren("Decorator")
    .reduceRight(
      (inner, each) =>
        intrinsic(scope.source.line(each), "$decorate", decorator(each, scope), inner),
      plain,
    );
  return [...before, bind(declared(scope, ownName), value)];
}
