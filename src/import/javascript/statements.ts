/** Lowers Babel's statements. */
import type * as t from "@babel/types";
import type { Expression, Statement, Target } from "../program.js";
import { literal, member } from "./assertions.js";
import { declare, imports, reExports } from "./imports.js";
import { lineOf, type Lowering } from "./lower.js";

const unknown = (what: string, ...parts: Expression[]): Expression => ({
  kind: "unknown",
  what,
  parts,
});

function loopTarget(left: t.Node, lower: Lowering): Target {
  return lower.target(
    left.type === "VariableDeclaration" ? (left.declarations[0]?.id ?? left) : left,
  );
}

/** A loop whose turns are not known. */
function openLoop(
  test: t.Node | null | undefined,
  body: readonly Statement[],
  lower: Lowering,
): Statement[] {
  const list = unknown("a `while` or counting loop", ...(test ? [lower.expression(test)] : []));
  return [{ kind: "each", target: { kind: "name", name: "" }, list, body }];
}

function lowerOne(node: t.Statement | null | undefined, lower: Lowering): Statement[] {
  const inner = (each: t.Statement | null | undefined): Statement[] =>
    each?.type === "BlockStatement" ? lowerBody(each.body, lower) : lowerOne(each, lower);
  if (!node) return [];
  switch (node.type) {
    case "TSTypeAliasDeclaration":
    case "TSInterfaceDeclaration":
    case "TSDeclareFunction":
    case "EmptyStatement":
      return [];
    case "ImportDeclaration":
      return imports(node, lower);
    case "ExportNamedDeclaration":
      return node.declaration ? lowerOne(node.declaration, lower) : reExports(node);
    case "ExportDefaultDeclaration": {
      const { declaration } = node;
      return [
        declare(
          "default",
          declaration.type === "FunctionDeclaration"
            ? lower.function(declaration)
            : lower.expression(declaration),
        ),
      ];
    }
    case "FunctionDeclaration":
      return [
        declare(
          node.id?.name ?? "",
          node.generator ? unknown("a generator", lower.function(node)) : lower.function(node),
        ),
      ];
    case "VariableDeclaration":
      return node.declarations.map(({ id, init }) => ({
        kind: "bind",
        target: lower.target(id),
        value: init ? lower.expression(init) : literal(undefined),
        declares: true,
      }));
    case "BlockStatement":
      return [{ kind: "block", body: inner(node) }];
    case "LabeledStatement":
      return [
        {
          kind: "if",
          line: lineOf(node),
          test: unknown("a labelled loop"),
          then: inner(node.body),
          otherwise: [],
        },
      ];
    case "IfStatement":
      return [
        {
          kind: "if",
          line: lineOf(node),
          test: lower.expression(node.test),
          then: inner(node.consequent),
          otherwise: inner(node.alternate),
        },
      ];
    case "ForOfStatement":
    case "ForInStatement": {
      const right = lower.expression(node.right);
      const keys: Expression = {
        kind: "call",
        line: lineOf(node),
        callee: member({ kind: "name", name: "Object" }, "keys"),
        args: [right],
      };
      return [
        {
          kind: "each",
          target: loopTarget(node.left, lower),
          list: node.type === "ForOfStatement" ? right : keys,
          body: inner(node.body),
        },
      ];
    }
    case "ForStatement": {
      const start =
        node.init?.type === "VariableDeclaration"
          ? inner(node.init)
          : node.init
            ? [lower.expression(node.init)]
            : [];
      const update = node.update ? [lower.expression(node.update)] : [];
      // The counter is made unknown first, or the body would be judged by its first turn alone.
      return [
        {
          kind: "block",
          body: [
            ...start,
            ...openLoop(undefined, update, lower),
            ...openLoop(node.test, inner(node.body), lower),
          ],
        },
      ];
    }
    case "WhileStatement":
    case "DoWhileStatement":
      return openLoop(node.test, inner(node.body), lower);
    case "SwitchStatement":
      return node.cases.flatMap((each) =>
        openLoop(node.discriminant, lowerBody(each.consequent, lower), lower),
      );
    case "TryStatement": {
      const body = inner(node.block);
      const { handler } = node;
      const error = handler?.param
        ? [
            {
              kind: "bind" as const,
              target: lower.target(handler.param),
              value: unknown("an error"),
              declares: true,
            },
          ]
        : [];
      const attempt: Statement = handler
        ? { kind: "try", body, handler: [...error, ...inner(handler.body)] }
        : { kind: "block", body };
      return [attempt, { kind: "block", body: inner(node.finalizer) }];
    }
    case "ReturnStatement":
      return [
        {
          kind: "return",
          value: node.argument ? lower.expression(node.argument) : literal(undefined),
        },
      ];
    case "ThrowStatement":
      return [{ kind: "throw" }];
    case "BreakStatement":
      return [{ kind: "break" }];
    case "ContinueStatement":
      return [{ kind: "continue" }];
    default:
      return [lower.expression(node)];
  }
}

/** Imports and function declarations are hoisted. */
export function lowerBody(nodes: readonly t.Statement[], lower: Lowering): Statement[] {
  const rank = (node: t.Statement): number => {
    const { type } = node.type === "ExportNamedDeclaration" ? (node.declaration ?? node) : node;
    return type === "ImportDeclaration" ? 0 : type === "FunctionDeclaration" ? 1 : 2;
  };
  return nodes.toSorted((a, b) => rank(a) - rank(b)).flatMap((node) => lowerOne(node, lower));
}
