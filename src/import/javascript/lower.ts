/** Lowers Babel's expressions. */
import type * as t from "@babel/types";
import { IGNORED, literal, unknown, variable } from "../nodes.js";
import type { Expression, Field, FunctionExpression, Item, Slot, Target } from "../program.js";
import { assignment, operation, unary, update } from "./operators.js";
import { propertyAssertion, runnerCall } from "./runner.js";
import { lowerBody } from "./statements.js";

export const lineOf = (node: t.Node): number => node.loc?.start.line ?? 1;

const isNode = (value: unknown): value is t.Node =>
  typeof value === "object" && value !== null && "type" in value;

function keyName(key: t.Node): string | undefined {
  if (key.type === "Identifier") return key.name;
  const isLiteral = key.type === "StringLiteral" || key.type === "NumericLiteral";
  return isLiteral ? String(key.value) : undefined;
}

export class Lowering {
  readonly assertionLines = new Set<number>();
  /** What the runner's and node:assert's exports are called in this file. */
  readonly runnerNames = new Map<string, { name: string; isAssert: boolean }>();
  /** How many calls like `t.skip()` have been lowered. */
  skips = 0;

  assertion(node: t.Node, test: Expression): Expression {
    this.assertionLines.add(lineOf(node));
    return { kind: "assert", line: lineOf(node), test };
  }

  /** Keeps the parts of what cannot be lowered, since they may hold assertions or a file's text. */
  unknown(what: string, node: t.Node): Expression {
    const children = Object.values(node).flat().filter(isNode);
    return { kind: "unknown", what, parts: children.map((child) => this.expression(child)) };
  }

  slot(node: t.Node | null): Slot {
    if (node?.type === "AssignmentPattern")
      return { target: this.target(node.left), fallback: this.expression(node.right) };
    return { target: node ? this.target(node) : IGNORED };
  }

  #slots(nodes: readonly (t.Node | null)[]): { items: Slot[]; rest?: Target } {
    const last = nodes.at(-1);
    const rest = last?.type === "RestElement" ? this.target(last.argument) : undefined;
    return { items: (rest ? nodes.slice(0, -1) : nodes).map((each) => this.slot(each)), rest };
  }

  target(node: t.Node): Target {
    switch (node.type) {
      case "Identifier":
        return variable(node.name);
      case "MemberExpression":
        return {
          kind: "member",
          object: this.expression(node.object),
          key: this.#key(node.property, node.computed),
        };
      case "ArrayPattern":
        return { kind: "list", ...this.#slots(node.elements) };
      case "ObjectPattern": {
        const fields = node.properties.map((each) => {
          const key = each.type === "RestElement" || each.computed ? undefined : keyName(each.key);
          const slot = this.slot(each.type === "RestElement" ? each.argument : each.value);
          if (key !== undefined) return { key, ...slot };
          return { key: "", target: slot.target, fallback: unknown("the rest of a record") };
        });
        return { kind: "record", fields };
      }
      case "TSAsExpression":
      case "TSNonNullExpression":
        return this.target(node.expression);
      default:
        return IGNORED;
    }
  }

  function(node: t.Function): FunctionExpression {
    const { items, rest } = this.#slots(
      node.params.filter((each) => each.type !== "Identifier" || each.name !== "this"),
    );
    const { body } = node;
    const lowered =
      body.type === "BlockStatement"
        ? lowerBody(body.body, this)
        : [{ kind: "return" as const, value: this.expression(body) }];
    return { kind: "function", line: lineOf(node), parameters: items, rest, body: lowered };
  }

  #key(key: t.Node, isComputed: boolean | undefined): Expression {
    return isComputed ? this.expression(key) : literal(keyName(key));
  }

  #item(node: t.Node | null): Item {
    if (node?.type === "SpreadElement")
      return { kind: "spread", value: this.expression(node.argument) };
    return node ? this.expression(node) : literal(undefined);
  }

  #field(node: t.ObjectExpression["properties"][number]): Field {
    if (node.type === "SpreadElement") return { value: this.expression(node.argument) };
    return {
      key: this.#key(node.key, node.computed),
      value: this.expression(node.type === "ObjectMethod" ? node : node.value),
    };
  }

  #template({ quasis, expressions }: t.TemplateLiteral, form: "raw" | "cooked"): Expression {
    const parts = quasis.flatMap((quasi, i) => [
      literal(quasi.value[form]),
      ...expressions.slice(i, i + 1).map((each) => this.expression(each)),
    ]);
    return { kind: "template", parts };
  }

  #call(node: t.CallExpression | t.OptionalCallExpression | t.NewExpression): Expression {
    const [first] = node.arguments;
    const isImport = node.callee.type === "Import" || keyName(node.callee) === "require";
    if (isImport && first?.type === "StringLiteral") return { kind: "module", name: first.value };
    return {
      kind: "call",
      line: lineOf(node),
      callee: this.expression(node.callee),
      args: node.arguments.map((each) => this.#item(each)),
    };
  }

  expression(node: t.Node): Expression {
    switch (node.type) {
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
        return literal(node.value);
      case "NullLiteral":
        return literal(null);
      case "RegExpLiteral":
        return { kind: "regex", source: node.pattern, flags: node.flags };
      case "TemplateLiteral":
        return this.#template(node, "cooked");
      case "TaggedTemplateExpression":
        return node.tag.type === "MemberExpression" && keyName(node.tag.object) === "String"
          ? this.#template(node.quasi, "raw")
          : this.unknown("a tagged template", node);
      case "Identifier":
        return node.name === "undefined" ? literal(undefined) : variable(node.name);
      case "MetaProperty":
        return variable("import.meta");
      case "ArrayExpression":
        return { kind: "list", items: node.elements.map((each) => this.#item(each)) };
      case "ObjectExpression":
        return { kind: "record", fields: node.properties.map((each) => this.#field(each)) };
      case "MemberExpression":
      case "OptionalMemberExpression":
        return {
          kind: "member",
          object: this.expression(node.object),
          key: this.#key(node.property, node.computed),
        };
      case "CallExpression":
        return runnerCall(node, this) ?? this.#call(node);
      case "OptionalCallExpression":
      case "NewExpression":
        return this.#call(node);
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "ObjectMethod":
      case "ClassMethod":
      case "ClassPrivateMethod":
        return this.function(node);
      case "BinaryExpression":
      case "LogicalExpression":
        return operation(this, node);
      case "UnaryExpression":
        return unary(this, node);
      case "ConditionalExpression":
        return {
          kind: "choice",
          test: this.expression(node.test),
          then: this.expression(node.consequent),
          otherwise: this.expression(node.alternate),
        };
      case "AssignmentExpression":
        return assignment(this, node.left, node.operator.slice(0, -1), this.expression(node.right));
      case "UpdateExpression":
        return update(this, node);
      case "AwaitExpression":
        return this.expression(node.argument);
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
      case "TSTypeAssertion":
      case "TSInstantiationExpression":
        return this.expression(node.expression);
      case "ExpressionStatement":
        return (
          (node.expression.type === "MemberExpression" &&
            propertyAssertion(node.expression, this)) ||
          this.expression(node.expression)
        );
      default:
        return this.unknown(node.type.includes("Class") ? "a class" : "unusual syntax", node);
    }
  }
}
