/** The names that Python code can use without binding them. */
import { is, native, unknown, type Value } from "../../values.js";
import { collectionFunctions } from "./collections.js";
import { BUILT_IN_DECORATORS } from "./decorators.js";
import type { Environment } from "./environment.js";
import { intrinsics } from "./intrinsics.js";
import { builtin, lookUp, type Builtins } from "./library.js";
import { openFunction } from "./paths.js";
import { len, str } from "./str.js";
import { asType, isInstance } from "./types.js";

/** Not followed, but known to leave their arguments unchanged. */
const PURE = ["abs", "int", "max", "min", "next", "object", "repr", "sum", "type"];

const TYPES = ["str", "bytes", "int", "float", "list", "tuple", "set", "frozenset", "dict"];

function builtInName(name: string, env: Environment, starred: Value[]): Value {
  const { context } = env;
  if (name === "__file__") return context.file;
  if (name === "__name__") return "test";
  if (PURE.includes(name)) return native((args) => unknown(`a call of ${name}`, ...args));
  const functions: Builtins = name.startsWith("$")
    ? intrinsics(env, starred)
    : {
        ...collectionFunctions(context),
        len: ([value]) => len(value),
        str: ([value = ""]) => str(value),
        bool: ([value]) => context.truth(value),
        open: openFunction(env),
        isinstance: ([value, types]) => isInstance(value, types, env.notes.hasBytes),
        print: () => null,
      };
  if (lookUp(functions, name)) return builtin(functions, name, context);
  return lookUp(BUILT_IN_DECORATORS, name) ?? unknown(name);
}

/** `starred` holds the modules of `from module import *`, whose names come first. */
export function global(name: string, env: Environment, starred: Value[]): Value {
  for (const module of starred)
    if (is(module, "record") && module.fields.has(name)) return module.fields.get(name);
  const value = builtInName(name, env, starred);
  return TYPES.includes(name) ? asType(name, value) : value;
}
