import type { Call, Expression, Field, Item } from "../program.js";
import {
  is,
  isCompound,
  list,
  record,
  regex,
  settled,
  unknown,
  type List,
  type Unknown,
  type Value,
} from "../values.js";
import { bind } from "./bindings.js";
import { assuming, causeOf, todaysBranch } from "./branches.js";
import { closureOf, repeated } from "./calls.js";
import { all, any, not } from "./claims.js";
import { operate } from "./operators.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import { item } from "./items.js";
import { slice } from "./slices.js";
import { declareTest } from "./tests.js";
import { concatenate } from "./text.js";

const MAX_ITEMS = 10_000;
const APPENDS = ["push", "append", "add"];

export function evaluate(node: Expression, scope: Scope, run: Run): Value {
  run.step();
  const value = settled(compute(node, scope, run));
  // These only pass on what was worked out elsewhere.
  if (node.kind !== "name" && node.kind !== "bind") run.watch(value);
  return value;
}

function compute(node: Expression, scope: Scope, run: Run): Value {
  const { context, language } = scope.module;
  const value = (inner: Expression | undefined): Value => inner && evaluate(inner, scope, run);
  switch (node.kind) {
    case "literal":
      return node.value;
    case "regex":
      return regex(node.source, node.flags);
    case "template":
      return concatenate(node.parts.map(value));
    case "list": {
      const [only] = node.items;
      if (node.items.length === 1 && only?.kind === "spread") return copyOf(value(only.value));
      return listOf(node.items, scope, run);
    }
    case "record":
      return recordOf(node.fields, scope, run);
    case "name":
      return scope.get(node.name);
    case "member":
      return memberOf(value(node.object), value(node.key), scope);
    case "slice":
      return slice(value(node.object), value(node.from) ?? undefined, value(node.to) ?? undefined);
    case "call":
      return call(node, scope, run);
    case "function":
      return closureOf(node, scope, run);
    case "not":
      return not(context.truth(value(node.value)));
    case "binary": {
      const { operator } = node;
      const left = value(node.left);
      if (operator === "and" || operator === "or" || operator === "??")
        return logical(operator, left, node.right, scope, run);
      const right = value(node.right);
      return language.operate?.(operator, left, right, context) ?? operate(operator, left, right);
    }
    case "choice": {
      const truth = context.truth(value(node.test));
      if (typeof truth === "boolean") return value(truth ? node.then : node.otherwise);
      const today = todaysBranch(truth);
      if (today) {
        run.needs.assume(today.given, run.line);
        return assuming(value(today.holds ? node.then : node.otherwise), today.given);
      }
      const cause = causeOf(truth);
      const results = [node.then, node.otherwise].map((each) =>
        run.doubtfully(cause, () => value(each)),
      );
      return unknown("a choice", cause, ...results);
    }
    case "bind": {
      const bound = value(node.value);
      bind(node.target, bound, node.declares, scope, run);
      return bound;
    }
    case "module":
      return language.module(node.name, context);
    case "test":
    case "group":
      declareTest(node, scope, run);
      return undefined;
    case "setup":
      run.group.setups.push(value(node.run));
      return undefined;
    case "assert":
      run.assert(node.line, context.truth(value(node.test)), scope);
      return undefined;
    case "unknown":
      return context.opaque(node.what, node.parts.map(value));
  }
}

export function memberOf(object: Value, key: Value, { module }: Scope): Value {
  const target = settled(object);
  if (is(target, "unknown") && target.cannotFail && !isCompound(key)) return target;
  if (is(target, "unknown") || isCompound(key)) return unknown("a computed key", target, key);
  const name = String(key);
  if (is(target, "record") && target.fields.has(name)) return settled(target.fields.get(name));
  if (is(target, "native") && target.member) return target.member(name);
  if (typeof key === "number" && !is(target, "record")) return item(target, key);
  if (is(target, "sieve") && target.list && APPENDS.includes(name))
    return module.language.member(target.list, name, module.context);
  return module.language.member(target, name, module.context);
}

/** `[...value]` */
function copyOf(value: Value): Value {
  if (is(value, "list")) return list(value.items);
  return is(value, "matches", "pieces") ? value : unknown("a computed list", value);
}

function listOf(items: readonly Item[], scope: Scope, run: Run): List | Unknown {
  const values: Value[] = [];
  let isKnown = true;
  for (const each of items) {
    const value = evaluate(each.kind === "spread" ? each.value : each, scope, run);
    const isSpread =
      each.kind === "spread" && is(value, "list") && values.length + value.items.length < MAX_ITEMS;
    if (isSpread) values.push(...value.items);
    else values.push(value);
    if (each.kind === "spread" && !isSpread) isKnown = false;
  }
  return isKnown
    ? list(values)
    : unknown("a spread of something other than a literal list", ...values);
}

function recordOf(fields: readonly Field[], scope: Scope, run: Run): Value {
  const result = record({});
  const unknowns: Value[] = [];
  for (const field of fields) {
    const key = field.key && evaluate(field.key, scope, run);
    const value = evaluate(field.value, scope, run);
    if (field.key && !isCompound(key)) result.fields.set(String(key), value);
    else if (!field.key && is(value, "record"))
      value.fields.forEach((each, name) => result.fields.set(name, each));
    else unknowns.push(key, value);
  }
  return unknowns.length > 0 ? unknown("a computed record", result, ...unknowns) : result;
}

function call(node: Call, scope: Scope, run: Run): Value {
  const { context } = scope.module;
  const callee = evaluate(node.callee, scope, run);
  const args = listOf(node.args, scope, run);
  const named = Object.entries(node.named ?? {}).map(
    ([name, each]) => [name, evaluate(each, scope, run)] as const,
  );
  if (context.file === run.file) run.line = node.line;
  if (args.kind === "list") return context.call(callee, args.items, Object.fromEntries(named));
  return is(callee, "closure")
    ? callee.call(repeated(args, callee), {})
    : context.call(callee, [args, args, args]);
}

/** What stands in for a match or a text that is missing, as in `match ?? []`. */
const isBlank = (value: Value): boolean =>
  !value || (is(value, "list") && value.items.every((each) => each === ""));

function logical(
  operator: "and" | "or" | "??",
  left: Value,
  node: Expression,
  scope: Scope,
  run: Run,
): Value {
  const { truth } = scope.module.context;
  const isDecided = operator === "??" && !is(left, "unknown", "match", "matches");
  const first = isDecided ? left !== null && left !== undefined : truth(left);
  if (typeof first === "boolean")
    return first === (operator === "and") ? evaluate(node, scope, run) : left;
  const right = run.doubtfully(causeOf(first), () => evaluate(node, scope, run));
  if (operator !== "and" && is(left, "match", "matches", "text", "count") && isBlank(right))
    return is(left, "matches") && is(right, "list") ? { ...left, mayBeNull: false } : left;
  if (operator === "and" && is(left, "match", "text") && is(right, "text", "position", "count"))
    return is(first, "fact") ? assuming(right, [first.claim]) : first;
  // The result is one of the two values, and only for truths is that the same as a truth.
  const isTruth = (value: Value): boolean => typeof value === "boolean" || is(value, "fact");
  if (operator === "??" || !isTruth(right) || (operator === "or" && !isTruth(left)))
    return unknown("a fallback", left, right);
  return (operator === "and" ? all : any)([first, right]);
}
