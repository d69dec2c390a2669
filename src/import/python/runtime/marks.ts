/** What decorators say about a function or a class. */
import type { Context } from "../../language.js";
import { is, isCompound, unknown, type Value } from "../../values.js";

/** A `parametrize`: the names, and the rows of their values. */
export interface Table {
  readonly names: Value;
  readonly rows: Value;
}

export interface Marks {
  name?: string;
  title?: string;
  isGenerator?: boolean;
  binding?: "class" | "static" | "property";
  mayNotRun?: boolean;
  fixture?: { readonly name: Value; readonly isAutomatic: boolean; readonly params: Value };
  /** The names in `usefixtures`. */
  uses?: readonly Value[];
  readonly tables: Table[];
}

const known = new WeakMap<object, Marks>();

export function marksOf(value: Value): Marks {
  if (!isCompound(value)) return { tables: [] };
  const marks = known.get(value) ?? { tables: [] };
  known.set(value, marks);
  return marks;
}

export function marked(value: Value, marks: Partial<Marks>): Value {
  if (is(value, "closure", "record", "native")) Object.assign(marksOf(value), marks);
  return value;
}

/** A test whose decorator is not known keeps its name, so that its assertions are reported. */
export function decorate(decorator: Value, value: Value, context: Context): Value {
  const isTest = is(value, "record") || marksOf(value).name?.startsWith("test") === true;
  if (!is(decorator, "native", "closure"))
    return isTest ? marked(value, { mayNotRun: true }) : unknown("a decorator", decorator);
  const result = context.call(decorator, [value]);
  return isTest && result !== value ? marked(value, { mayNotRun: true }) : result;
}
