/** Classes and their instances. Both are records, and what they inherit is looked up here. */
import type { Context } from "../../language.js";
import { is, native, record, unknown, type Fields, type Value } from "../../values.js";
import { marksOf } from "./marks.js";

interface Class {
  /** Itself and its bases, in the order in which a name is looked up. */
  readonly lineage: readonly Fields[];
  /** Kept apart from the record's fields, which the evaluator would hand out unbound. */
  readonly methods: ReadonlyMap<string, Value>;
  /** Whether it has a base from a library, such as `TestCase`. */
  readonly isTestCase: boolean;
}

/** The methods of `TestCase` that cannot fail a test. */
const DOING_NOTHING = ["subTest", "setUp", "setUpClass", "tearDown", "tearDownClass"];

const classes = new WeakMap<Fields, Class>();
const instances = new WeakMap<Fields, Fields>();

export const lineageOf = (value: Fields): readonly Fields[] =>
  classes.get(instances.get(value) ?? value)?.lineage ?? [];

export const isClass = (value: Value): value is Fields => is(value, "record") && classes.has(value);
export const isObject = (value: Fields): boolean => lineageOf(value).length > 0;
export const isTestCase = (value: Fields): boolean => classes.get(value)?.isTestCase === true;

export function defineClass(bases: readonly Value[], members: Fields): Fields {
  const made = record({});
  const methods = new Map<string, Value>();
  for (const [name, value] of members.fields) {
    const isMethod = is(value, "closure") || (is(value, "native") && value.call && !value.member);
    (isMethod ? methods : made.fields).set(name, value);
  }
  // A base that several share comes after all of them.
  const inherited = bases.filter(isClass).flatMap(lineageOf);
  const lineage = [made, ...inherited.filter((each, i) => inherited.lastIndexOf(each) === i)];
  classes.set(made, {
    lineage,
    methods,
    isTestCase: bases.some((base) => !isClass(base) || isTestCase(base)),
  });
  return made;
}

export function instantiate(type: Fields): Fields {
  const made = record({});
  instances.set(made, type);
  return made;
}

/** Every method by name, unbound, without those that a subclass has replaced. */
export function methodsOf(type: Fields): Map<string, Value> {
  const all = new Map<string, Value>();
  for (const each of [...lineageOf(type)].reverse()) {
    for (const name of each.fields.keys()) all.delete(name);
    for (const [name, method] of classes.get(each)?.methods ?? []) all.set(name, method);
  }
  return all;
}

function bound(method: Value, receiver: Fields, context: Context): Value {
  const { binding } = marksOf(method);
  const type = instances.get(receiver);
  if (binding === "static" || (!type && binding !== "class")) return method;
  if (binding === "property") return context.call(method, [receiver]);
  const first = binding === "class" ? (type ?? receiver) : receiver;
  return native((args, named) => context.call(method, [first, ...args], named));
}

/** With `after`, the search starts past that class, as `super()` does. */
export function attribute(receiver: Fields, name: string, context: Context, after?: Fields): Value {
  if (name === "__class__") return instances.get(receiver);
  const lineage = lineageOf(receiver);
  for (const type of lineage.slice(after ? lineage.indexOf(after) + 1 : 0)) {
    const method = classes.get(type)?.methods.get(name);
    if (method) return bound(method, receiver, context);
    if (type.became) return type.became;
    if (type.fields.has(name)) return type.fields.get(name);
  }
  if (DOING_NOTHING.includes(name)) return native(() => null);
  return unknown(`the attribute ${name}`);
}
