/** The names that Python code can use without binding them. */
import { is, native, unknown, type Value } from "../../values.js";
import { collectionFunctions } from "./collections.js";
import { BUILT_IN_DECORATORS } from "./decorators.js";
import type { Environment } from "./environment.js";
import { intrinsics } from "./intrinsics.js";
import { builtin, lookUp, type Builtins } from "./library.js";
import { openFunction } from "./paths.js";
import { len, str } from "./str.js";

/** Not followed, but known to leave their arguments unchanged. */
const PURE = ["abs", "int", "isinstance", "max", "min", "next", "object", "repr", "sum", "type"];

export function global(name: string, env: Environment, starred: Value[]): Value {
  const { context } = env;
  for (const module of starred)
    if (is(module, "record") && module.fields.has(name)) return module.fields.get(name);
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
        print: () => null,
      };
  if (lookUp(functions, name)) return builtin(functions, name, context);
  return lookUp(BUILT_IN_DECORATORS, name) ?? unknown(name);
}
