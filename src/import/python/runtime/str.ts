/** The methods of `str`, on plain strings and on a file's text. */
import { any } from "../../evaluate/claims.js";
import { item } from "../../evaluate/items.js";
import { BY_LINE } from "../../evaluate/slices.js";
import * as text from "../../evaluate/text.js";
import { is, isCompound, list, regex, unknown, type Named, type Value } from "../../values.js";
import { iterate } from "./collections.js";
import { itemsOf, pathOf, type Builtins } from "./library.js";

/** The texts that are `bytes`, and so have another length. */
const encoded = new WeakSet<object>();

export function asBytes(value: Value): Value {
  if (!is(value, "text")) return value;
  const copy = { ...value };
  encoded.add(copy);
  return copy;
}

export function len(value: Value): Value {
  if (is(value, "pieces") && (value.needle === "\n" || is(value.needle, "regex"))) return BY_LINE;
  if (is(value, "text") && encoded.has(value)) return text.byteLength(value);
  return text.length(value);
}

export function str(value: Value): Value {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (!isCompound(value)) return String(value);
  return is(value, "text", "joined")
    ? value
    : (pathOf(value) ?? unknown("a computed string", value));
}

/** `template % values`, with `%s` only. */
export function interpolate(template: string, values: Value): Value {
  const args = itemsOf(values) ?? [values];
  const [first = "", ...pieces] = template.split("%s");
  if (/%(?!s)/.test(template) || pieces.length !== args.length)
    return unknown("a formatted string", values);
  return text.concatenate([first, ...pieces.flatMap((piece, i) => [str(args[i]), piece])]);
}

function format(template: Value, args: readonly Value[], named: Named): Value {
  if (typeof template !== "string") return undefined;
  let next = 0;
  const parts = template.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    if (piece === "{{" || piece === "}}") return piece.charAt(0);
    const key = piece.slice(1, -1);
    const value = /^\d*$/.test(key) ? args[key === "" ? next++ : Number(key)] : named[key];
    return value === undefined ? unknown("a formatted string", ...args) : str(value);
  });
  return text.concatenate(parts);
}

function strip(value: Value, characters: Value, side: "left" | "right" | "both"): Value {
  const given = characters ?? " \t\n\r\f\v";
  if (typeof given !== "string") return undefined;
  if (typeof value !== "string") return given.trim() === "" ? text.trim(value) : undefined;
  let [from, to] = [0, value.length];
  while (side !== "right" && from < to && given.includes(value.charAt(from))) from++;
  while (side !== "left" && from < to && given.includes(value.charAt(to - 1))) to--;
  return value.slice(from, to);
}

function split(value: Value, separator: Value, cuts: Value): Value {
  const limit = cuts === -1 ? undefined : cuts;
  if (separator !== undefined && separator !== null) return text.split(value, separator, limit);
  if (limit !== undefined) return undefined;
  return typeof value === "string"
    ? list(value.match(/\S+/g) ?? [])
    : text.split(value, regex("\\s+"));
}

function partition(value: Value, separator: Value): Value {
  const pieces = text.split(value, separator, 1);
  const found = text.has(value, separator);
  if (found === false) return list([value, "", ""]);
  // The middle part of a file's text is used to ask whether the separator was there.
  return list([item(pieces, 0), found === true ? separator : found, item(pieces, 1)]);
}

function splitLines(value: Value): Value {
  if (typeof value !== "string") return text.split(value, "\n");
  return list(value === "" ? [] : value.replace(/\n$/, "").split("\n"));
}

function encode(
  value: Value,
  [first]: readonly Value[],
  { encoding = first ?? "utf-8" }: Named,
): Value {
  const isUtf8 = typeof encoding === "string" && /^utf-?8$/i.test(encoding);
  return isUtf8 && is(value, "text") ? asBytes(value) : undefined;
}

export function stringMethods(value: Value): Builtins {
  const find = ([needle, from, to]: readonly Value[]): Value =>
    to === undefined ? text.find(value, needle, from) : undefined;
  const either = (test: typeof text.startsWith, [phrases, from]: readonly Value[]): Value =>
    from === undefined
      ? any((itemsOf(phrases) ?? [phrases]).map((each) => test(value, each)))
      : undefined;
  const without = (affix: Value, cut: (whole: string, part: string) => string): Value =>
    typeof value === "string" && typeof affix === "string" ? cut(value, affix) : undefined;
  return {
    find,
    index: (args) => text.required(find(args)),
    lower: () => text.lower(value),
    casefold: () => text.lower(value),
    upper: () => text.upper(value),
    strip: ([characters]) => strip(value, characters, "both"),
    lstrip: ([characters]) => strip(value, characters, "left"),
    rstrip: ([characters]) => strip(value, characters, "right"),
    count: ([needle, from]) => (from === undefined ? text.count(value, needle) : undefined),
    startswith: (args) => either(text.startsWith, args),
    endswith: (args) => either(text.endsWith, args),
    split: ([first, second], { sep = first, maxsplit = second }) => split(value, sep, maxsplit),
    splitlines: ([first], { keepends = first }) => (keepends ? undefined : splitLines(value)),
    partition: ([separator]) => partition(value, separator),
    join: ([items]) => text.join(iterate(items), value),
    replace: ([old, fresh, first], { count = first }) =>
      count === undefined ? text.replaceAll(value, old, fresh) : undefined,
    format: (args, named) => format(value, args, named),
    encode: (args, named) => encode(value, args, named),
    decode: () => (is(value, "text") ? { ...value } : value),
    removeprefix: ([affix]) =>
      without(affix, (whole, part) => (whole.startsWith(part) ? whole.slice(part.length) : whole)),
    removesuffix: ([affix]) =>
      without(affix, (whole, part) =>
        whole.endsWith(part) ? whole.slice(0, whole.length - part.length) : whole,
      ),
  };
}
