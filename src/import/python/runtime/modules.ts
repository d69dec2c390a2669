/** What an `import` gives: a part of the standard library, or a helper beside the tests. */
import { dirname, join } from "node:path";
import { isInside, relativePath } from "../../../files/files.js";
import type { Context } from "../../language.js";
import { harmless, is, outside, unknown, type Value } from "../../values.js";
import { contextlib, functools, pytest, unittest } from "./decorators.js";
import { enclosingFolders, type Environment } from "./environment.js";
import { lookUp, namespace } from "./library.js";
import { openFunction, os, osPath, pathlib } from "./paths.js";
import { reModule } from "./re.js";

const STANDARD: Record<string, (env: Environment) => Value> = {
  pathlib,
  os,
  "os.path": osPath,
  io: (env) => namespace({ open: openFunction(env) }, {}, env.context),
  sys: ({ context }) => {
    const path = namespace({ insert: () => null, append: () => null }, {}, context);
    return namespace({}, { path }, context);
  },
  dataclasses: ({ context }) =>
    namespace({ field: () => harmless(unknown("a field")) }, {}, context),
  re: ({ context }) => reModule(context),
  unittest: ({ context }) => unittest(context),
  "unittest.mock": ({ context }) => unittest(context).member?.("mock"),
  pytest: ({ context }) => pytest(context),
  functools: ({ context }) => functools(context),
  contextlib: ({ context }) => contextlib(context),
};

/** Not followed, but what they make of a file's text is still that text. */
const TEXT_TOOLS = [
  "codecs",
  "collections",
  "difflib",
  "filecmp",
  "itertools",
  "textwrap",
  "unicodedata",
];

/** More of the standard library. Importing anything else runs code that may fail. */
const ALWAYS_THERE = [
  "__future__",
  "collections.abc",
  "json",
  "shutil",
  "subprocess",
  "tempfile",
  "typing",
];

/** Code outside the tests' folders is what they test, and no pin can stand in for a test of that. */
function isHelper(path: string, { file, root }: Context): boolean {
  return isInside(dirname(file), path) || /(?:^|\/)test(?:s|ing)?\//.test(relativePath(root, path));
}

function helperPath(name: string, context: Context): string | undefined {
  const dots = name.length - name.replace(/^\.+/, "").length;
  const above = enclosingFolders(context);
  return (dots > 0 ? above.slice(dots - 1, dots) : above)
    .map((folder) => join(folder, ...name.split(".")))
    .flatMap((stem) => [`${stem}.py`, join(stem, "__init__.py")])
    .find((path) => context.files.kind(path) === "file" && isHelper(path, context));
}

function load(path: string, { context, notes }: Environment): Value {
  notes.loads(path);
  return context.load(path);
}

export function moduleNamed(name: string, env: Environment): Value {
  const standard = lookUp(STANDARD, name);
  if (standard) return standard(env);
  const path = helperPath(name, env.context);
  if (path !== undefined) return load(path, env);
  const what = `the module ${name}`;
  if (TEXT_TOOLS.includes(name)) return harmless(unknown(what));
  return ALWAYS_THERE.includes(name) ? harmless(outside(what)) : outside(what);
}

/** `from module import name`, where the name may be a module too. */
export function importFrom(module: string, name: string, env: Environment): Value {
  const inner = helperPath(module.endsWith(".") ? module + name : `${module}.${name}`, env.context);
  if (inner !== undefined) return load(inner, env);
  const value = moduleNamed(module, env);
  if (is(value, "native")) return value.member?.(name);
  if (is(value, "unknown")) return value;
  return is(value, "record") && value.fields.has(name)
    ? value.fields.get(name)
    : unknown(name, value);
}
