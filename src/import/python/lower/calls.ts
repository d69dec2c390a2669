/** Calls, and among them unittest's assertions. */
import type { SyntaxNode } from "@lezer/common";
import type { Call, Expression, Item, Operator } from "../../program.js";
import { comprehension } from "./comprehensions.js";
import { expression, item } from "./expressions.js";
import { childrenOf } from "./parse.js";
import { assignment } from "./targets.js";
import {
  binary,
  commaSeparated,
  computed,
  intrinsic,
  literal,
  name,
  not,
  unknown,
  withoutSpread,
  type Scope,
} from "./tree.js";

const COMPARISONS = new Map<string, Operator>([
  ["In", "in"],
  ["Equal", "=="],
  ["Equals", "=="],
  ["MultiLineEqual", "=="],
  ["ListEqual", "=="],
  ["TupleEqual", "=="],
  ["SequenceEqual", "=="],
  ["SetEqual", "=="],
  ["DictEqual", "=="],
  ["CountEqual", "=="],
  ["Is", "=="],
  ["Less", "<"],
  ["LessEqual", "<="],
  ["Greater", ">"],
  ["GreaterEqual", ">="],
]);

/** The rest of unittest's assertions, with `assert` and `Not` left out. */
const UNTRANSLATED = new Set([
  "IsInstance",
  "IsSubclass",
  "HasAttr",
  "AlmostEqual",
  "Raises",
  "RaisesRegex",
  "Warns",
  "WarnsRegex",
  "Logs",
  "NoLogs",
]);

const PRESENCE = ["exists", "is_file", "is_dir", "isfile", "isdir"];

export function assertion(line: number, test: Expression, scope: Scope): Expression {
  scope.assertionLines.add(line);
  const isPresence = test.kind === "call" && PRESENCE.includes(calledName(test.callee));
  return {
    kind: "assert",
    line,
    test: isPresence ? intrinsic(line, "$presence", literal(line), test) : test,
  };
}

/** What a method such as `assertIn` claims, when the name is given without `assert` and `Not`. */
function claimOf(kind: string, { line, args, named }: Call): Expression | undefined {
  const values = [...args.map(withoutSpread), ...Object.values(named ?? {})];
  const unclear = computed(line, "an unusual assertion", values);
  const isPlain = args.every((each) => each.kind !== "spread");
  const [first = unclear, second = unclear] = isPlain ? args : [];
  const operator = COMPARISONS.get(kind);
  if (operator) return binary(first, operator, second);
  if (kind === "True") return first;
  if (kind === "False") return not(first);
  if (kind === "IsNone") return binary(first, "==", literal(null));
  if (kind === "Regex") return binary(first, "matches", intrinsic(line, "$regex", second));
  return UNTRANSLATED.has(kind) ? unclear : undefined;
}

/** The last name of what is called: `b` for `a.b()`. */
export function calledName(callee: Expression): string {
  if (callee.kind === "call" && calledName(callee.callee) === "$at") {
    const noted = callee.args.at(-1);
    return noted ? calledName(withoutSpread(noted)) : "";
  }
  if (callee.kind === "name") return callee.name;
  return callee.kind === "member" && callee.key.kind === "literal" ? String(callee.key.value) : "";
}

function asAssertion(made: Call, written: string, scope: Scope): Expression {
  const method = calledName(made.callee);
  if (/^(?:self|pytest)\.fail$/.test(written)) return assertion(made.line, literal(false), scope);
  if (/^pytest\.(?:raises|warns)$/.test(written))
    return assertion(made.line, unknown("an exception"), scope);
  if (!/^_?assert/.test(method)) return made;
  const claim = claimOf(method.replace(/^assert|Not/g, ""), made);
  if (claim) return assertion(made.line, method.includes("Not") ? not(claim) : claim, scope);
  // A helper holds its own assertions. A call that cannot be followed, such as a mock's, is one.
  const test = unknown(`a call of ${method}`, made.args.map(withoutSpread));
  return {
    kind: "choice",
    test: intrinsic(made.line, "$isFollowed", made.callee),
    then: made,
    otherwise: { kind: "assert", line: made.line, test },
  };
}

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
    else if (first === "**")
      target = computed(line, "a call with **", [
        target,
        unknown("a call with **", [expression(run[1], scope)]),
      ]);
    else args.push(item(run, scope));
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
    return intrinsic(line, "$super", name(scope.method.className), name(scope.method.receiver));
  const value = expression(callee, scope);
  const what = literal(`a call of \`${calledName(value) || "a function"}\``);
  const noted = intrinsic(line, "$at", literal(line), what, value);
  return asAssertion(withArguments(line, noted, list, scope), written, scope);
}
