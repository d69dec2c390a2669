import { isMap } from "yaml";
import { nearest } from "../text/messages.js";
import { needsQuotes } from "./scalars.js";
import {
  either,
  map,
  mapped,
  needing,
  type Fields,
  type MapOf,
  type Needing,
  type Shape,
} from "./shape.js";

/**
 * A map that may be written as the bare value of its main key.
 * @param oneOf The keys of which it needs exactly one: by default, the main key.
 */
export function entry<
  F extends Fields,
  Main extends keyof F & string,
  const Group extends readonly (keyof F & string)[] = [Main],
>(fields: F, main: Main, oneOf?: Group): Shape<Needing<MapOf<F>, Group>> {
  const needed = oneOf ?? [main];
  const full: Shape<MapOf<F>> = needed.length > 0 ? needing(map(fields), needed) : map(fields);
  const bare = mapped(fields[main] as Shape<unknown>, (value, origin) => ({
    [main]: value,
    origin,
  }));
  const guarded: Shape<MapOf<F>> = {
    schema: full.schema,
    read(node, reader, at) {
      const [only, ...others] = isMap(node) ? reader.pairs(node) : [];
      // YAML takes bare text that holds a colon for a map with one key.
      const isText =
        only &&
        others.length === 0 &&
        !Object.hasOwn(fields, only.name) &&
        !nearest(only.name, [main, ...needed]);
      return isText ? needsQuotes(node, reader, at) : full.read(node, reader, at);
    },
  };
  return either(isMap, guarded, bare) as Shape<Needing<MapOf<F>, Group>>;
}

/** Says why a key of a similar entry has no place in this one. `entry` would take it for unquoted text. */
export function refusing<T>(
  shape: Shape<T>,
  faults: Readonly<Record<string, readonly [message: string, help: string]>>,
): Shape<T> {
  return {
    schema: shape.schema,
    read(node, reader, at) {
      for (const { name, key } of isMap(node) ? reader.pairs(node) : []) {
        const fault = Object.hasOwn(faults, name) ? faults[name] : undefined;
        if (fault) return reader.fail(key, at, ...fault);
      }
      return shape.read(node, reader, at);
    },
  };
}
