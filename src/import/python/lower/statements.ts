import type { SyntaxNode } from "@lezer/common";
import { negation, variable } from "../../nodes.js";
import type { Expression, Statement } from "../../program.js";
import { assertion } from "./assertions.js";
import { loop } from "./comprehensions.js";
import { definition } from "./definitions.js";
import { arithmetic, expression, expressions, yielded } from "./expressions.js";
import { imports } from "./imports.js";
import { childrenOf } from "./parse.js";
import { AS, WITH } from "./respell.js";
import { assignment } from "./targets.js";
import { bind, commaSeparated, RESULTS, splitAt, unknown, type Scope } from "./tree.js";

const TRY_CLAUSES = ["try", "except", "else", "finally"];
const SWALLOWS_ERRORS = /\b(?:assertRaises\w*|raises|suppress)\(/;
const LEAVES_THE_TEST =
  /^(?:self\.skipTest|pytest\.(?:skip|xfail)|raise +(?:unittest\.)?SkipTest)\b/;

export function block(body: SyntaxNode | null | undefined, scope: Scope): Statement[] {
  return (body?.getChildren("Statement") ?? []).flatMap((node) => statement(node, scope));
}

/** Statements that may or may not run. */
function perhaps(
  line: number,
  what: string,
  then: Statement[],
  parts: Expression[] = [],
): Statement[] {
  return then.length === 0
    ? []
    : [{ kind: "if", line, test: unknown(what, parts), then, otherwise: [] }];
}

function withStatement(
  header: SyntaxNode,
  body: SyntaxNode | undefined,
  scope: Scope,
): Statement[] {
  const inside = (node: SyntaxNode | null): SyntaxNode[] =>
    (node ? childrenOf(node).slice(1, -1) : []).filter((each) => each.name !== ",");
  const parts = inside(header.lastChild).flatMap((each, _, all) =>
    all.length === 1 && each.name === "TupleExpression" ? inside(each) : [each],
  );
  const isAs = (node: SyntaxNode | undefined): boolean => !!node && scope.source.text(node) === AS;
  const opening = parts.flatMap((part, i) => {
    if (isAs(part) || isAs(parts[i - 1])) return [];
    const value = expression(part, scope);
    return [isAs(parts[i + 1]) ? assignment(parts.slice(i + 2, i + 3), value, scope) : value];
  });
  const rest = block(body, scope);
  return SWALLOWS_ERRORS.test(scope.source.text(header))
    ? [...opening, { kind: "try", body: rest, handler: [] }]
    : [...opening, ...rest];
}

/** `nodes` begins at an `if`, `elif` or `else`. */
function branches(nodes: readonly SyntaxNode[], scope: Scope): Statement[] {
  const [keyword, header, body, ...rest] = nodes;
  if (!keyword || !header) return [];
  if (keyword.name === "else") return block(header, scope);
  if (scope.source.text(header).startsWith(WITH)) return withStatement(header, body, scope);
  const test = expression(header, scope);
  const then = block(body, scope);
  const otherwise = branches(rest, scope);
  const [first] = then;
  // `if x: self.fail()` is `assert not x`.
  const fails =
    first?.kind === "assert" && first.test.kind === "literal" && first.test.value === false;
  if (fails) return [{ ...first, test: negation(test) }, ...otherwise];
  return [{ kind: "if", line: scope.source.line(keyword), test, then, otherwise }];
}

function tryStatement(node: SyntaxNode, scope: Scope): Statement[] {
  const clauses = new Map<string, Statement[]>();
  let keyword = "";
  for (const child of childrenOf(node)) {
    if (TRY_CLAUSES.includes(child.name)) keyword = child.name;
    if (child.name === "Body")
      clauses.set(keyword, [...(clauses.get(keyword) ?? []), ...block(child, scope)]);
  }
  const [body = [], handler, otherwise = [], last = []] = TRY_CLAUSES.map((each) =>
    clauses.get(each),
  );
  return handler
    ? [{ kind: "try", body: [...body, ...otherwise], handler }, ...last]
    : [...body, ...last];
}

function assignments(nodes: readonly SyntaxNode[], scope: Scope): Statement[] {
  const targets = splitAt(
    nodes.filter((each) => each.name !== "TypeDef"),
    "AssignOp",
  );
  const value = expressions(targets.pop() ?? [], scope);
  if (targets.length <= 1) return targets.map((target) => assignment(target, value, scope));
  return [
    bind(variable("$value"), value),
    ...targets.map((target) => assignment(target, variable("$value"), scope)),
  ];
}

function loopStatement(node: SyntaxNode, scope: Scope): Statement[] {
  const line = scope.source.line(node);
  const [header = []] = splitAt(
    childrenOf(node).filter((each) => each.name !== "async"),
    "Body",
  );
  const [body, otherwise] = node.getChildren("Body");
  const repeated: Statement =
    node.name === "ForStatement"
      ? loop(line, header.slice(1), scope, () => block(body, scope))
      : {
          kind: "each",
          target: variable("$unused"),
          list: unknown("a while loop", [expression(header[1], scope)]),
          body: block(body, scope),
        };
  return [repeated, ...perhaps(line, "the else of a loop", block(otherwise, scope))];
}

function statement(node: SyntaxNode, scope: Scope): Statement[] {
  const { text } = scope.source;
  const line = scope.source.line(node);
  const children = childrenOf(node);
  const rest = children.slice(1);
  if (LEAVES_THE_TEST.test(text(node))) return [{ kind: "return", value: unknown("a skip") }];
  switch (node.name) {
    case "ExpressionStatement":
      return [expressions(children, scope)];
    case "AssignStatement":
      return assignments(children, scope);
    case "UpdateStatement": {
      const [target = [], added = []] = splitAt(children, "UpdateOp");
      const sign = text(node.getChild("UpdateOp") ?? node).slice(0, -1);
      const value = arithmetic(line, expressions(target, scope), sign, expressions(added, scope));
      return [assignment(target, value, scope)];
    }
    case "AssertStatement":
      return [assertion(line, expression(rest[0], scope), scope)];
    case "ReturnStatement":
      return [
        { kind: "return", value: scope.isGenerator ? variable(RESULTS) : expressions(rest, scope) },
      ];
    case "YieldStatement":
      return [yielded(node, scope)];
    case "RaiseStatement":
      return [{ kind: "throw" }];
    case "BreakStatement":
      return [{ kind: "break" }];
    case "ContinueStatement":
      return [{ kind: "continue" }];
    case "DeleteStatement":
      return commaSeparated(rest).map((run) => assignment(run, unknown("a deleted value"), scope));
    case "ScopeStatement":
      for (const each of node.getChildren("VariableName")) scope.outer.add(text(each));
      return [];
    case "ImportStatement":
      return imports(node, scope);
    case "StatementGroup":
      return children.flatMap((child) => statement(child, scope));
    case "IfStatement":
      return branches(children, scope);
    case "ForStatement":
    case "WhileStatement":
      return loopStatement(node, scope);
    case "TryStatement":
      return tryStatement(node, scope);
    case "MatchStatement":
      return (node.lastChild?.getChildren("MatchClause") ?? []).flatMap((clause) =>
        perhaps(line, "a match statement", block(clause.lastChild, scope), [
          expression(rest[0], scope),
        ]),
      );
    case "FunctionDefinition":
    case "ClassDefinition":
    case "DecoratedStatement":
      return definition(node, scope);
    default:
      return [];
  }
}
