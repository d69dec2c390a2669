/**
 * A shape both reads a YAML node and describes itself as JSON Schema, so the published schemas cannot drift from the
 * validator. It reads nodes, not values, because `007` must stay text and every error needs its line.
 */
import { isMap, isSeq, type Node } from "yaml";
import { didYouMean, listOf, plural } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { isNull, kindOf, type Reader } from "./reader.js";

/** Where a value was written. */
export interface Origin {
  readonly at: Location;
  readonly node: Node;
  /** Its key path, such as `required_phrases[2]`. */
  readonly path: string;
  /** The place of each key of a map. */
  readonly keys: Readonly<Record<string, Location>>;
}

export type JsonSchema = Record<string, unknown>;

export interface Shape<T> {
  readonly schema: JsonSchema;
  /** Undefined when the node is at fault, which has then been reported. */
  read(node: Node, reader: Reader, path: string): T | undefined;
}

export type Value<S> = S extends Shape<infer T> ? T : never;
export type Fields = Record<string, Shape<unknown>>;
export type MapOf<F extends Fields> = { readonly [K in keyof F]?: Value<F[K]> } & {
  readonly origin: Origin;
};

export const described = <T>(description: string, shape: Shape<T>): Shape<T> => ({
  ...shape,
  schema: { description, ...shape.schema },
});

/** Adds a rule that JSON Schema cannot state, or `schema` if it can. `check` returns the fault, if any. */
export function refined<T>(
  shape: Shape<T>,
  check: (value: T) => string | [message: string, help: string] | undefined,
  schema: JsonSchema = {},
): Shape<T> {
  return {
    schema: { ...shape.schema, ...schema },
    read(node, reader, path) {
      const value = shape.read(node, reader, path);
      const fault = value === undefined ? undefined : check(value);
      if (fault === undefined) return value;
      return typeof fault === "string"
        ? reader.fail(node, path, fault)
        : reader.fail(node, path, ...fault);
    },
  };
}

export function mapped<T, U>(shape: Shape<T>, convert: (value: T, origin: Origin) => U): Shape<U> {
  return {
    schema: shape.schema,
    read(node, reader, path) {
      const value = shape.read(node, reader, path);
      return value === undefined
        ? undefined
        : convert(value, { at: reader.at(node), node, path, keys: {} });
    },
  };
}

export const located = <T>(shape: Shape<T>): Shape<{ value: T; at: Location }> =>
  mapped(shape, (value, { at }) => ({ value, at }));

/** Picks a shape by what was written, so that an error speaks of the form that the author chose. */
export function either<A, B>(
  isFirst: (node: Node, reader: Reader) => boolean,
  first: Shape<A>,
  second: Shape<B>,
): Shape<A | B> {
  return {
    schema: { anyOf: [first.schema, second.schema] },
    read: (node, reader, path) => (isFirst(node, reader) ? first : second).read(node, reader, path),
  };
}

export function list<T>(item: Shape<T>, { min = 0, max = Infinity } = {}): Shape<T[]> {
  return {
    schema: {
      type: min > 0 ? "array" : ["array", "null"],
      items: item.schema,
      ...(min > 0 && { minItems: min }),
      ...(max < Infinity && { maxItems: max }),
    },
    read(node, reader, path) {
      if (min === 0 && isNull(node)) return [];
      if (!isSeq(node))
        return reader.fail(
          node,
          path,
          `expected a list, found ${kindOf(node)}.`,
          "Start each item on its own line with `- `, or write `[one, two]`.",
        );
      const items = (node.items as Node[]).map((each, index) =>
        reader.read(item, each, `${path}[${index}]`),
      );
      if (items.includes(undefined)) return undefined;
      if (items.length >= min && items.length <= max) return items as T[];
      return reader.fail(
        node,
        path,
        `expected ${min === max ? "exactly" : "at least"} ${plural(min, "item")}, found ${items.length}.`,
      );
    },
  };
}

export const pair = <T>(item: Shape<T>): Shape<[T, T]> =>
  list(item, { min: 2, max: 2 }) as Shape<[T, T]>;

export function oneOrMore<T>(item: Shape<T>): Shape<T[]> {
  return either(
    isSeq,
    list(item, { min: 1 }),
    mapped(item, (value) => [value]),
  );
}

const notAMap = (node: Node, reader: Reader, path: string): undefined =>
  reader.fail(
    node,
    path,
    `expected a map of keys, found ${kindOf(node)}.`,
    "Write `key: value`, with a space after the colon.",
  );

export function map<F extends Fields>(fields: F, { nullable = false } = {}): Shape<MapOf<F>> {
  const names = Object.keys(fields);
  return {
    schema: {
      type: nullable ? ["object", "null"] : "object",
      properties: Object.fromEntries(
        Object.entries(fields).map(([name, field]) => [name, field.schema]),
      ),
      additionalProperties: false,
    },
    read(node, reader, path) {
      const keys: Record<string, Location> = {};
      const result: Record<string, unknown> = { origin: { at: reader.at(node), node, path, keys } };
      if (!isMap(node))
        return nullable && isNull(node) ? (result as MapOf<F>) : notAMap(node, reader, path);
      const before = reader.problems.length;
      for (const { name, key, value } of reader.pairs(node)) {
        const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
        if (field) {
          keys[name] = reader.at(key);
          result[name] = reader.read(field, value, path ? `${path}.${name}` : name);
          continue;
        }
        const split =
          node.flow && isNull(value)
            ? " A comma inside `{ }` ends a value, so put a value that holds one in quotes."
            : "";
        reader.fail(
          key,
          path,
          `unknown key \`${name}\`.${didYouMean(name, names) || split}`,
          `The keys here are ${listOf(names.filter((each) => each !== "$schema"))}.`,
        );
      }
      return reader.problems.length > before ? undefined : (result as MapOf<F>);
    },
  };
}

/** A map whose keys the author chooses, from `names` if given. Each value carries its key's place. */
export function dictionary<T>(
  shape: Shape<T>,
  names?: readonly string[],
): Shape<Map<string, { value: T; at: Location }>> {
  return {
    schema: {
      type: ["object", "null"],
      ...(names && { propertyNames: { enum: names } }),
      additionalProperties: shape.schema,
    },
    read(node, reader, path) {
      const result = new Map<string, { value: T; at: Location }>();
      if (!isMap(node)) return isNull(node) ? result : notAMap(node, reader, path);
      const before = reader.problems.length;
      for (const { name, key, value } of reader.pairs(node)) {
        if (names && !names.includes(name))
          reader.fail(key, path, `unknown key \`${name}\`.${didYouMean(name, names)}`);
        else
          result.set(name.normalize(), {
            value: reader.read(shape, value, `${path}.${name}`) as T,
            at: reader.at(key),
          });
      }
      return reader.problems.length > before ? undefined : result;
    },
  };
}

/** The key of a group that has only one. */
type SoleKey<Group> = Group extends readonly [infer Key] ? Key : never;

/** `T`, with the key of each one-key group required. */
export type Needing<T, Group> = T & Required<Pick<T, SoleKey<Group> & keyof T>>;

/** Exactly one of the keys in each group must be given. */
export function needing<
  T extends { origin: Origin },
  const Groups extends readonly (readonly (keyof T & string)[])[],
>(shape: Shape<T>, ...groups: Groups): Shape<Needing<T, Groups[number]>> {
  const code = (keys: readonly string[]): string[] => keys.map((key) => `\`${key}\``);
  const check = ({ origin }: T): string | undefined => {
    for (const group of groups) {
      const given = group.filter((key) => key in origin.keys);
      if (given.length === 0) return `needs ${listOf(code(group), "or")}.`;
      if (given.length > 1) return `takes only one of ${listOf(code(given))}.`;
    }
    return undefined;
  };
  return refined(shape, check, {
    allOf: groups.map((group) => ({ oneOf: group.map((key) => ({ required: [key] })) })),
  }) as Shape<Needing<T, Groups[number]>>;
}
