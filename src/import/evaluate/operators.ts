/** Arithmetic and comparison. On positions, counts and sizes a comparison is a claim about the text. */
import type { Operator } from "../program.js";
import {
  fact,
  is,
  isCompound,
  list,
  regex,
  settled,
  unknown,
  untranslatable,
  type Count,
  type Position,
  type Value,
} from "../values.js";
import { all, any, not, truthOf } from "./claims.js";
import { escapeRegex } from "./needles.js";
import { BY_LINE, slice } from "./slices.js";
import { concatenate, has } from "./text.js";

function add(left: Value, right: Value): Value {
  if (typeof left === "number" && typeof right === "number") return left + right;
  if (is(left, "position", "count") && typeof right === "number")
    return { ...left, offset: left.offset + right };
  if (typeof left === "number" && is(right, "position", "count")) return add(right, left);
  if (is(left, "list") && is(right, "list") && left.items.length < 10_000)
    return list([...left.items, ...right.items]);
  const isString = (value: Value): boolean =>
    typeof value === "string" || is(value, "text", "joined");
  return isString(left) || isString(right)
    ? concatenate([left, right])
    : unknown("a sum", left, right);
}

function isFound(position: Position): Value {
  const { text, needle, after } = position;
  const rest = after ? slice(text, after, undefined) : text;
  return is(rest, "text") ? fact({ kind: "has", text: rest, needle, isMarker: true }) : rest;
}

function occurs({ text, needle, offset }: Count, min: number, max: number): Value {
  return fact({ kind: "occurs", text, needle, min: Math.max(0, min - offset), max: max - offset });
}

/** Whether a value that depends on the text is `limit` or more. */
function atLeast(value: Value, limit: number): Value {
  if (is(value, "count")) return occurs(value, limit, Infinity);
  if (is(value, "sieve") && limit === 1) return truthOf(value, true);
  if (is(value, "size"))
    return limit === 1
      ? truthOf(value.text, true)
      : not(fact({ kind: "fits", size: value, max: limit - 1 }));
  if (!is(value, "position")) return unknown("a comparison", value);
  if (limit === value.offset) return isFound(value);
  if (limit === value.offset + 1 && typeof value.needle === "string")
    return value.after
      ? isFound(value)
      : all([isFound(value), startsElsewhere(value, value.needle)]);
  return untranslatable(
    "It compares a position with a number. `within_bytes` says how early a phrase must end.",
  );
}

/** No phrase can stand before frontmatter or a marker, so only a bare file needs the ban. */
function startsElsewhere({ text }: Position, phrase: string): Value {
  if (text.from || text.today.startsWith("---")) return true;
  return not(has(text, regex(`^${escapeRegex(phrase)}`)));
}

function less(left: Value, right: Value, orEqual: boolean): Value {
  if (typeof left === "number" && typeof right === "number")
    return orEqual ? left <= right : left < right;
  if (typeof left === "number")
    return atLeast(right, orEqual ? Math.ceil(left) : Math.floor(left) + 1);
  if (typeof right === "number") return not(less(right, left, !orEqual));
  if (!is(left, "position") || !is(right, "position")) return unknown("a comparison", left, right);
  if (left.text.today !== right.text.today)
    return untranslatable("It compares positions in different texts.");
  if (right.after?.today === left.today && right.after.needle === left.needle && left.offset === 0)
    return isFound(right);
  if (left.after?.today === right.today && left.after.needle === right.needle && right.offset === 0)
    return not(isFound(left));
  if (left.offset !== 0 || right.offset !== 0)
    return untranslatable(
      "It measures the distance between two phrases, which changes with layout.",
    );
  return fact({ kind: "before", first: left, second: right });
}

/** Compares what depends on the text with something plain. */
function equalsPlain(value: Value, plain: Value): Value {
  const isEmpty = is(plain, "list") && plain.items.length === 0;
  if (is(value, "fact") && typeof plain === "boolean") return plain ? value : not(value);
  if (is(value, "match", "matches") && (plain === null || plain === undefined || isEmpty))
    return not(truthOf(value, true));
  if (is(value, "text") && (plain === null || plain === undefined || plain === ""))
    return not(truthOf(value, true));
  if (is(value, "text") && value.isLine && typeof plain === "string")
    return has(value, regex(`^${escapeRegex(plain)}$`));
  if (is(value, "sieve") && (isEmpty || plain === 0)) return not(truthOf(value, true));
  if (is(value, "count") && typeof plain === "number") return occurs(value, plain, plain);
  if (is(value, "position") && plain === value.offset - 1) return not(isFound(value));
  if (is(value, "position") && (plain === null || plain === undefined)) return not(isFound(value));
  return undefined;
}

export function equals(one: Value, other: Value, depth = 0): Value {
  const [left, right] = [settled(one), settled(other)];
  if (!isCompound(left) && !isCompound(right)) return left === right;
  if (depth > 20) return unknown("a deep comparison", left, right);
  if (is(left, "text") && is(right, "text")) return fact({ kind: "same", texts: [left, right] });
  if (is(left, "list") && is(right, "list"))
    return (
      left.items.length === right.items.length &&
      all(left.items.map((each, i) => equals(each, right.items[i], depth + 1)))
    );
  const isPlain = (value: Value): boolean => is(value, "list", "record", "regex", "closure");
  if ((isPlain(left) && !isCompound(right)) || (isPlain(right) && !isCompound(left))) return false;
  return (
    equalsPlain(left, right) ??
    equalsPlain(right, left) ??
    unknown("an exact comparison", left, right)
  );
}

export function contains(holder: Value, member: Value): Value {
  if (is(holder, "list")) return any(holder.items.map((each) => equals(each, member)));
  if (is(holder, "record") && typeof member === "string") return holder.fields.has(member);
  return is(holder, "pieces") ? BY_LINE : has(holder, member);
}

/** Every operator but those that may leave their right side out. */
export function operate(operator: Operator, left: Value, right: Value): Value {
  switch (operator) {
    case "+":
      return add(left, right);
    case "-":
      return typeof right === "number" && typeof left !== "string"
        ? add(left, -right)
        : unknown("a difference", left, right);
    case "==":
      return equals(left, right);
    case "!=":
      return not(equals(left, right));
    case "<":
    case "<=":
      return less(left, right, operator === "<=");
    case ">":
    case ">=":
      return less(right, left, operator === ">=");
    case "in":
      return contains(right, left);
    case "matches":
      return has(left, right);
    default:
      if (typeof left === "number" && typeof right === "number" && operator === "*")
        return left * right;
      return unknown(`the operator ${operator}`, left, right);
  }
}
