/** The methods and properties of strings, regexes, lists and records. */
import { all, any, filter } from "../evaluate/claims.js";
import { contains, equals } from "../evaluate/operators.js";
import { findLine, sliceLines, someLine, type LineTest } from "../evaluate/lines.js";
import { isLineBreak, withRegex } from "../evaluate/needles.js";
import { item, positionOf } from "../evaluate/items.js";
import { BY_LINE, slice, withoutFrontmatter } from "../evaluate/slices.js";
import * as text from "../evaluate/text.js";
import type { Context } from "../language.js";
import {
  harmless,
  is,
  list,
  native,
  regex,
  settled,
  unknown,
  type List,
  type Search,
  type Value,
} from "../values.js";

type Methods = Readonly<Record<string, (...args: Value[]) => Value>>;

const isGlobal = (needle: Value): boolean => is(needle, "regex") && needle.flags.includes("g");

/** `match` and `search` read a string as a pattern. */
const asRegex = (needle: Value): Value => (typeof needle === "string" ? regex(needle) : needle);

function replace(target: Value, needle: Value, replacement: Value): Value {
  if (isGlobal(needle)) return text.replaceAll(target, needle, replacement);
  if (typeof target === "string" && typeof replacement === "string") {
    if (typeof needle === "string") return target.replace(needle, replacement);
    if (is(needle, "regex"))
      return withRegex(needle, (pattern) => target.replace(pattern, replacement));
  }
  return withoutFrontmatter(target, needle, replacement);
}

function match(target: Value, needle: Value): Value {
  if (!isGlobal(needle)) return text.match(target, asRegex(needle));
  const found = text.matches(target, needle);
  return is(found, "matches") ? { ...found, mayBeNull: true } : found;
}

function split(target: Value, needle: Value, limit: Value): Value {
  if (limit === undefined) return text.split(target, needle);
  if (is(target, "text")) return text.split(target, needle, Infinity);
  return slice(text.split(target, needle), 0, limit);
}

function stringMethods(target: Value): Methods {
  return {
    includes: (needle, from) => text.has(slice(target, from, undefined), needle),
    indexOf: (needle, from) => text.find(target, needle, from),
    search: (needle) => text.find(target, asRegex(needle)),
    startsWith: (phrase, from) => text.startsWith(slice(target, from, undefined), phrase),
    endsWith: (phrase, to) => text.endsWith(slice(target, 0, to), phrase),
    slice: (from, to) => slice(target, from, to),
    substring: (from, to) => slice(target, from, to),
    match: (needle) => match(target, needle),
    matchAll: (needle) => text.matches(target, needle),
    split: (needle, limit) => split(target, needle, limit),
    replace: (needle, replacement) => replace(target, needle, replacement),
    replaceAll: (needle, replacement) => text.replaceAll(target, needle, replacement),
    toLowerCase: () => text.lower(target),
    toUpperCase: () => text.upper(target),
    trim: () => text.trim(target),
    trimEnd: () => (typeof target === "string" ? target.trimEnd() : text.trim(target)),
    trimStart: () => (typeof target === "string" ? target.trimStart() : text.trim(target)),
    concat: (...others) => text.concatenate([target, ...others]),
    toString: () => target,
  };
}

function listMethods(target: List, context: Context): Methods {
  const { items } = target;
  const results = (callback: Value): Value[] =>
    items.map((each, i) => context.call(callback, [settled(each), i, target]));
  const truths = (callback: Value): Value[] => results(callback).map(context.truth);
  const flat = (values: readonly Value[]): Value => {
    const isOpen = values.some((each) =>
      is(settled(each), "unknown", "sieve", "matches", "pieces"),
    );
    return isOpen || values.length > 1000
      ? unknown("a flattened list", ...values)
      : list(values.flatMap((each) => (is(each, "list") ? each.items.slice(0, 10_000) : [each])));
  };
  const sorted = (): Value => {
    context.change(target, () => items.sort());
    return target;
  };
  const append = (...added: Value[]): Value => {
    context.append(target, added);
    return harmless(unknown("a list's new length"));
  };
  return {
    map: (callback) => list(results(callback)),
    flatMap: (callback) => flat(results(callback)),
    flat: () => flat(items),
    concat: (...others) => flat([target, ...others]),
    forEach: (callback) => void results(callback),
    every: (callback) => all(truths(callback)),
    some: (callback) => any(truths(callback)),
    filter: (callback) => filter(items, truths(callback)),
    find: (callback) => item(filter(items, truths(callback)), 0),
    includes: (member) => contains(target, member),
    has: (member) => contains(target, member),
    join: (separator = ",") => text.join(target, separator),
    slice: (from, to) => slice(target, from, to),
    entries: () => list(items.map((each, i) => list([i, each]))),
    sort: (compare) =>
      compare === undefined && items.every((each) => typeof each === "string")
        ? sorted()
        : context.opaque("`.sort`", [target, compare]),
    push: append,
    add: append,
  };
}

function pieceMethods(target: Search, context: Context): Methods {
  const join = (separator: Value): Value => text.join(target, separator);
  const whole = target.text;
  if (whole.kind !== "text" || !isLineBreak(target.needle) || target.cuts) return { join };
  const by =
    (callback: Value): LineTest =>
    (line, index) =>
      context.truth(context.call(callback, [line, index]));
  const equalTo =
    (wanted: Value): LineTest =>
    (line) =>
      equals(line, wanted);
  return {
    join,
    some: (callback) => someLine(whole, by(callback)),
    includes: (wanted, from) => (from ? BY_LINE : someLine(whole, equalTo(wanted))),
    findIndex: (callback) => findLine(whole, by(callback)),
    indexOf: (wanted, from) => (from ? BY_LINE : findLine(whole, equalTo(wanted))),
    slice: (from, to) => sliceLines(whole, from, to),
  };
}

function methodsOf(target: Value, context: Context): Methods {
  if (typeof target === "string" || is(target, "text", "joined")) return stringMethods(target);
  if (is(target, "list")) return listMethods(target, context);
  if (is(target, "pieces")) return pieceMethods(target, context);
  if (!is(target, "regex")) return {};
  // A global regex remembers where it stopped.
  const exec = (value: Value): Value =>
    isGlobal(target) ? unknown("a global regex's next match", value) : text.match(value, target);
  return { test: (value) => text.has(value, target), exec };
}

export function memberOf(target: Value, name: string, context: Context): Value {
  // A promise stands for what it resolves to.
  if (name === "then") return native(([callback]) => context.call(callback, [target]));
  if (name === "catch") return native(() => target);
  if (is(target, "record")) return undefined;
  if (name === "length" || name === "size") return text.length(target);
  if (name === "byteLength") return text.byteLength(target);
  if (name === "index") return positionOf(target, "start");
  if (name === "at")
    return native(([index]) =>
      typeof index === "number" ? item(target, index) : unknown("an item", target, index),
    );
  if (is(target, "regex") && (name === "source" || name === "flags")) return target[name];
  const methods = methodsOf(target, context);
  const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
  if (method) return native((args) => method(...args));
  if (is(target, "pieces")) return BY_LINE;
  if (!is(target, "list")) return unknown(`\`.${name}\``, target);
  return native((args) => context.opaque(`\`.${name}\``, [target, ...args]));
}
