/** Python's tests, for unittest and pytest: its syntax is in lower/, and its library in runtime/. */
import type { Context, Language } from "../language.js";
import type { Operator } from "../program.js";
import { is, untranslatable, type Value } from "../values.js";
import { lower } from "./lower/program.js";
import { attribute, isObject } from "./runtime/classes.js";
import { dictionaryMethods, inOrder, listMethods } from "./runtime/collections.js";
import type { Environment } from "./runtime/environment.js";
import { global } from "./runtime/globals.js";
import { builtin, type Builtins } from "./runtime/library.js";
import { moduleNamed } from "./runtime/modules.js";
import { Notes } from "./runtime/notes.js";
import { pathValue } from "./runtime/paths.js";
import { matchMethods, patternMethods } from "./runtime/re.js";
import { interpolate, str, stringMethods } from "./runtime/str.js";

function builtInMethods(target: Value, context: Context): Builtins {
  if (typeof target === "string" || is(target, "text", "joined")) return stringMethods(target);
  if (is(target, "regex")) return patternMethods(target);
  if (is(target, "match")) return matchMethods(target);
  // A match in a plain string is the list of its groups.
  if (is(target, "list")) return { ...matchMethods(target), ...listMethods(target, context) };
  return is(target, "record") ? dictionaryMethods(target) : {};
}

function member(target: Value, name: string, context: Context): Value {
  if (is(target, "record") && isObject(target)) return attribute(target, name, context);
  return builtin(builtInMethods(target, context), name, context, target);
}

function operate(operator: Operator, left: Value, right: Value, env: Environment): Value {
  const isPath = (value: Value): boolean => is(value, "native") && value.path !== undefined;
  if (operator === "/" && (isPath(left) || isPath(right))) return pathValue([left, right], env);
  if (operator === "%" && typeof left === "string") return interpolate(left, right);
  if (operator === "in" && typeof left === "string" && left.includes("\r") && is(right, "text"))
    return untranslatable("It is about line endings, which a pin does not see.");
  if (operator !== "==" && operator !== "!=") return undefined;
  if (isPath(left) && isPath(right)) return (str(left) === str(right)) === (operator === "==");
  return operator === "==" ? (inOrder(left, right) ?? inOrder(right, left)) : undefined;
}

/** For one test file and its helpers. */
export function python(testFile: string): Language {
  const notes = new Notes(testFile);
  let changesFolder = false;
  const starredByFile = new Map<string, Value[]>();
  const environment = (context: Context): Environment => ({
    context,
    notes,
    // `Path` may be imported before the helper that changes the folder.
    get folder() {
      return changesFolder ? undefined : context.root;
    },
  });
  return {
    hasBlockScope: false,
    isEmptyFalse: true,
    reliances: notes.all,
    parse: lower,
    onRead(source) {
      changesFolder ||= source.includes("chdir(");
    },
    global(name, context) {
      const starred = starredByFile.get(context.file) ?? [];
      starredByFile.set(context.file, starred);
      return global(name, environment(context), starred);
    },
    module: (name, context) => moduleNamed(name, environment(context)),
    member,
    operate: (operator, left, right, context) =>
      operate(operator, left, right, environment(context)),
  };
}
