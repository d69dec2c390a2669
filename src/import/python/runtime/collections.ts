/** Lists, tuples, sets and dictionaries. The first three are all lists here. */
import { all, any } from "../../evaluate/claims.js";
import { item } from "../../evaluate/items.js";
import { operate } from "../../evaluate/operators.js";
import type { Context } from "../../language.js";
import {
  is,
  isCompound,
  list,
  record,
  settled,
  unknown,
  type Fields,
  type List,
  type Value,
} from "../../values.js";
import { itemsOf, pathOf, type Builtins } from "./library.js";

const MAX_RANGE = 1000;

/** A record's keys are strings. These are the others, such as paths, by the string that stands in. */
const otherKeys = new WeakMap<Fields, Map<string, Value>>();

/** The positions that `sorted` was given, by its result. */
const sortedPositions = new WeakMap<object, readonly Value[]>();

function keyOf(value: Value): string | undefined {
  if (typeof value === "string") return value;
  const plain = isCompound(value) ? pathOf(value) : String(value);
  return plain === undefined ? undefined : `\0${plain}`;
}

function pairsOf(dictionary: Fields): [Value, Value][] {
  const keys = otherKeys.get(dictionary);
  return [...dictionary.fields].map(([key, value]) => [
    keys?.has(key) ? keys.get(key) : key,
    value,
  ]);
}

export function pairs(value: Value): Value {
  return is(value, "record")
    ? list(pairsOf(value).map((pair) => list(pair)))
    : unknown("a dictionary", value);
}

export function dictionaryOf(entries: Value): Value {
  const made = record({});
  const keys = new Map<string, Value>();
  for (const entry of itemsOf(entries) ?? [entries]) {
    const [key, value] = itemsOf(entry) ?? [entry];
    const spelled = keyOf(key);
    if (spelled === undefined) return unknown("a dictionary with computed keys", entries);
    keys.set(spelled, key);
    made.fields.set(spelled, value);
  }
  otherKeys.set(made, keys);
  return made;
}

export function iterate(value: Value): Value {
  if (typeof value === "string") return list(Array.from(value));
  return is(value, "record") ? list(pairsOf(value).map(([key]) => key)) : value;
}

export function subscript(holder: Value, key: Value): Value {
  let found: Value;
  if (is(holder, "record")) found = holder.fields.get(keyOf(key) ?? "\0");
  else if (typeof key === "number" && is(holder, "native")) found = holder.member?.(String(key));
  else if (typeof key === "number") found = item(holder, key);
  return found === undefined ? unknown("an item", holder, key) : found;
}

export function setOf(value: Value): Value {
  if (is(value, "sieve")) return value;
  const unique = new Map((itemsOf(value) ?? [value]).map((each) => [keyOf(each), each]));
  return unique.has(undefined) ? unknown("a set", value) : list([...unique.values()]);
}

function sorted(value: Value): Value {
  if (is(value, "sieve")) return value;
  const items = itemsOf(value) ?? [value];
  if (items.every((each) => typeof each === "number"))
    return list([...items].sort((a, b) => a - b));
  // A pair, as of `items()`, is sorted by its first part.
  const label = (each: Value): string | undefined => pathOf(itemsOf(each)?.[0] ?? each);
  if (items.every((each) => label(each) !== undefined))
    return list([...items].sort((a, b) => ((label(a) ?? "") < (label(b) ?? "") ? -1 : 1)));
  const result = { ...unknown("a sorted list", value) };
  if (items.every((each) => is(each, "position"))) sortedPositions.set(result, items);
  return result;
}

/** `positions == sorted(positions)` says that they are in order. Undefined for any other comparison. */
export function inOrder(left: Value, right: Value): Value {
  const positions = is(right, "unknown") ? sortedPositions.get(right) : undefined;
  if (!positions || positions !== itemsOf(left)) return undefined;
  return all(positions.slice(1).map((each, i) => operate("<", positions[i], each)));
}

function range(args: readonly Value[]): Value {
  const [from, to] = args.length === 1 ? [0, args[0]] : args;
  if (
    typeof from !== "number" ||
    typeof to !== "number" ||
    args.length > 2 ||
    to - from > MAX_RANGE
  )
    return undefined;
  return list(Array.from({ length: to - from }, (_, i) => from + i));
}

export function collectionFunctions(context: Context): Builtins {
  const over = (value: Value, work: (items: Value[]) => Value): Value => {
    const items = itemsOf(iterate(value));
    return items ? work(items) : unknown("a computed list", value);
  };
  const truths = (items: Value[]): Value[] => items.map((each) => context.truth(each));
  const copy = ([value = list([])]: readonly Value[]): Value =>
    is(value, "sieve", "matches", "pieces") ? value : over(value, list);
  const set = ([value = list([])]: readonly Value[]): Value => setOf(iterate(value));
  return {
    all: ([value]) => over(value, (items) => all(truths(items))),
    any: ([value]) => over(value, (items) => any(truths(items))),
    list: copy,
    tuple: copy,
    set,
    frozenset: set,
    range,
    dict: ([from], named) => (from === undefined ? record(named) : undefined),
    sorted: ([value], named) =>
      Object.keys(named).length === 0 ? sorted(iterate(value)) : undefined,
    reversed: ([value]) => over(value, (items) => list([...items].reverse())),
    enumerate: ([value, first], { start = first ?? 0 }) =>
      over(value, (items) => list(items.map((each, i) => list([operate("+", start, i), each])))),
    map: ([work, value, other]) =>
      other === undefined
        ? over(value, (items) => list(items.map((each) => context.call(work, [each]))))
        : undefined,
    zip: ([left, right, third]) => {
      if (third !== undefined) return undefined;
      const zipped = (a: Value[], b: Value[]): Value =>
        list(a.slice(0, b.length).map((each, i) => list([each, b[i]])));
      return over(left, (a) => over(right, (b) => zipped(a, b)));
    },
  };
}

export function extend(target: Value, more: Value, context: Context): Value {
  const items = itemsOf(iterate(more));
  if (!is(target, "list") || !items) return undefined;
  context.append(target, items);
  return null;
}

export function listMethods(target: List, context: Context): Builtins {
  return {
    append: (args) => extend(target, list(args), context),
    extend: ([more]) => extend(target, more, context),
    copy: () => (target.became ? settled(target) : list(target.items)),
  };
}

export function dictionaryMethods(target: Fields): Builtins {
  return {
    items: () => pairs(target),
    keys: () => iterate(target),
    values: () => list([...target.fields.values()]),
    get: ([key, fallback = null]) => {
      const spelled = keyOf(key);
      if (spelled === undefined) return unknown("an item", target, key);
      return target.fields.has(spelled) ? target.fields.get(spelled) : fallback;
    },
  };
}
