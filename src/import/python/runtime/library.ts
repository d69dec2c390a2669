/** How Python's built-in functions and methods are written down. */
import type { Context } from "../../language.js";
import { is, native, settled, unknown, type Named, type Native, type Value } from "../../values.js";

export type Builtin = (args: readonly Value[], named: Named) => Value;
export type Builtins = Readonly<Record<string, Builtin>>;

/** Unlike indexing, it does not find what every object inherits, such as `constructor`. */
export const lookUp = <T>(table: Readonly<Record<string, T>>, name: string): T | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** A builtin gives undefined for arguments that it does not follow, and then counts as an unknown call. */
export function builtin(
  table: Builtins,
  name: string,
  context: Context,
  ...owner: Value[]
): Native {
  return native((args, named) => {
    const result = lookUp(table, name)?.(args.map(settled), named);
    if (result !== undefined) return result;
    return context.opaque(`a call of ${name}`, [...owner, ...args, ...Object.values(named)]);
  });
}

/** A module, or another object with functions and constants. */
export function namespace(functions: Builtins, constants: Named, context: Context): Native {
  const member = (name: string): Value =>
    lookUp(functions, name)
      ? builtin(functions, name, context)
      : (lookUp(constants, name) ?? unknown(name));
  return { kind: "native", member };
}

export function pathOf(value: Value): string | undefined {
  if (is(value, "native")) return value.path;
  return typeof value === "string" ? value : undefined;
}

export function itemsOf(value: Value): Value[] | undefined {
  const now = settled(value);
  return is(now, "list") ? now.items : undefined;
}
