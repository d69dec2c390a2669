/** Lowers Babel's statements. */
import type * as t from "@babel/types";
import { declare, IGNORED, literal, member, unknown, variable } from "../nodes.js";
import type { Expression, Statement } from "../program.js";
import { imports, reExports } from "./imports.js";
import { lineOf, type Lowering } from "./lower.js";

type Optional<Node> = Node | null | undefined;

const block = (body: readonly Statement[]): Statement => ({ kind: "block", body });

const valueOf = (node: Optional<t.Node>, lower: Lowering): Expression =>
  node ? lower.expression(node) : literal(undefined);

/** The statements of a branch or a loop, with or without braces. */
const bodyOf = (node: Optional<t.Statement>, lower: Lowering): Statement[] =>
  node?.type === "BlockStatement" ? lowerBody(node.body, lower) : lowerOne(node, lower);

/** A loop whose turns are not known. */
function openLoop(test: Optional<t.Node>, body: readonly Statement[], lower: Lowering): Statement {
  const list = unknown("a `while` or counting loop", ...(test ? [lower.expression(test)] : []));
  return { kind: "each", target: IGNORED, list, body };
}

function eachLoop(node: t.ForOfStatement | t.ForInStatement, lower: Lowering): Statement {
  const { left } = node;
  const right = lower.expression(node.right);
  const callee = member(variable("Object"), "keys");
  const keys: Expression = { kind: "call", line: lineOf(node), callee, args: [right] };
  const target = left.type === "VariableDeclaration" ? (left.declarations[0]?.id ?? left) : left;
  return {
    kind: "each",
    target: lower.target(target),
    list: node.type === "ForOfStatement" ? right : keys,
    body: bodyOf(node.body, lower),
  };
}

function countingLoop({ init, test, update, body }: t.ForStatement, lower: Lowering): Statement {
  const perform = (node: Optional<t.Node>): Statement[] => (node ? [lower.expression(node)] : []);
  return block([
    ...(init?.type === "VariableDeclaration" ? lowerOne(init, lower) : perform(init)),
    // The counter is made unknown first, or the body would be judged by its first turn alone.
    openLoop(undefined, perform(update), lower),
    openLoop(test, bodyOf(body, lower), lower),
  ]);
}

/** A `try` and its `catch`. */
function attempt({ block: tried, handler }: t.TryStatement, lower: Lowering): Statement {
  const body = bodyOf(tried, lower);
  if (!handler) return block(body);
  const error = handler.param ? [declare(lower.target(handler.param), unknown("an error"))] : [];
  return { kind: "try", body, handler: [...error, ...bodyOf(handler.body, lower)] };
}

function lowerOne(node: Optional<t.Statement>, lower: Lowering): Statement[] {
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
      const isFunction = declaration.type === "FunctionDeclaration";
      const value = isFunction ? lower.function(declaration) : lower.expression(declaration);
      return [declare(variable("default"), value)];
    }
    case "FunctionDeclaration": {
      const code = lower.function(node);
      const value = node.generator ? unknown("a generator", code) : code;
      return [declare(variable(node.id?.name ?? ""), value)];
    }
    case "VariableDeclaration":
      return node.declarations.map(({ id, init }) =>
        declare(lower.target(id), valueOf(init, lower)),
      );
    case "BlockStatement":
      return [block(bodyOf(node, lower))];
    case "LabeledStatement": {
      const test = unknown("a labelled loop");
      const then = bodyOf(node.body, lower);
      return [{ kind: "if", line: lineOf(node), test, then, otherwise: [] }];
    }
    case "IfStatement": {
      const test = lower.expression(node.test);
      const then = bodyOf(node.consequent, lower);
      const otherwise = bodyOf(node.alternate, lower);
      return [{ kind: "if", line: lineOf(node), test, then, otherwise }];
    }
    case "ForOfStatement":
    case "ForInStatement":
      return [eachLoop(node, lower)];
    case "ForStatement":
      return [countingLoop(node, lower)];
    case "WhileStatement":
    case "DoWhileStatement":
      return [openLoop(node.test, bodyOf(node.body, lower), lower)];
    case "SwitchStatement":
      return node.cases.map((each) =>
        openLoop(node.discriminant, lowerBody(each.consequent, lower), lower),
      );
    case "TryStatement":
      return [attempt(node, lower), block(bodyOf(node.finalizer, lower))];
    case "ReturnStatement":
      return [{ kind: "return", value: valueOf(node.argument, lower) }];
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
