/** `isinstance`, which is followed only where a value's type is certain. */
import { is, isCompound, unknown, type Value } from "../../values.js";
import { isObject } from "./classes.js";
import { itemsOf } from "./library.js";

/** The types that `isinstance` can be asked about, by the value that stands for each. */
const typeNames = new WeakMap<object, string>();

/** Lists, tuples and sets are all lists here. These are the ones whose type was written out. */
const listTypes = new WeakMap<object, string>();

export function asType(name: string, value: Value): Value {
  if (isCompound(value)) typeNames.set(value, name);
  return value;
}

export function withListType(name: string, value: Value): Value {
  if (is(value, "list")) listTypes.set(value, name);
  return value;
}

/** Every type that a value may have. Undefined when it may have any. */
function possibleTypes(value: Value, hasBytes: boolean): string[] | undefined {
  if (value === null) return ["NoneType"];
  if (typeof value === "boolean") return ["int"];
  if (typeof value === "number") return ["int", "float"];
  if (typeof value === "string") return hasBytes ? ["str", "bytes"] : ["str"];
  // A stretch of a file also stands for the `None` that a helper gives when its marker is missing.
  if (is(value, "text", "joined")) return ["str", "bytes", "NoneType"];
  if (is(value, "regex")) return ["Pattern"];
  if (is(value, "native")) return value.path === undefined ? undefined : ["Path"];
  if (is(value, "record")) return isObject(value) ? undefined : ["dict"];
  if (!is(value, "list")) return undefined;
  const written = listTypes.get(value);
  return written ? [written] : ["list", "tuple", "set", "frozenset", "generator"];
}

/** `types` is one type or a tuple of them. With `hasBytes`, a plain string may be `bytes`. */
export function isInstance(value: Value, types: Value, hasBytes: boolean): Value {
  const asked = (itemsOf(types) ?? [types]).map((each) =>
    isCompound(each) ? typeNames.get(each) : undefined,
  );
  const answers = possibleTypes(value, hasBytes)?.map((name) => asked.includes(name));
  if (answers?.every(Boolean)) return true;
  if (answers && !answers.includes(true) && !asked.includes(undefined)) return false;
  return unknown("the exact type of a value", value);
}
