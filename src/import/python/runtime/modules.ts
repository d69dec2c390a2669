/** What an `import` gives: a part of the standard library, or a helper beside the tests. */
import { dirname, join } from "node:path";
import { ancestors, isInside, relativePath } from "../../../files/files.js";
import type { Context } from "../../language.js";
import { is, outside, unknown, type Value } from "../../values.js";
import { contextlib, functools, pytest, unittest } from "./decorators.js";
import { lookUp, namespace } from "./library.js";
import { open, os, osPath, pathlib, type Disk } from "./paths.js";
import { reModule } from "./re.js";

const STANDARD: Record<string, (disk: Disk) => Value> = {
  pathlib,
  os,
  "os.path": osPath,
  io: (disk) =>
    namespace(
      { open: ([path, second], { mode = second }) => open(path, mode, disk) },
      {},
      disk.context,
    ),
  sys: ({ context }) => {
    const path = namespace({ insert: () => null, append: () => null }, {}, context);
    return namespace({}, { path }, context);
  },
  dataclasses: ({ context }) => namespace({ field: () => unknown("a field") }, {}, context),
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

/** Code outside the tests' folders is what they test, and no pin can stand in for a test of that. */
function isHelper(path: string, { file, root }: Context): boolean {
  return isInside(dirname(file), path) || /(?:^|\/)test(?:s|ing)?\//.test(relativePath(root, path));
}

function helperPath(name: string, context: Context): string | undefined {
  const dots = name.length - name.replace(/^\.+/, "").length;
  const above = [...ancestors(dirname(context.file))].filter((folder) =>
    isInside(context.root, folder),
  );
  return (dots > 0 ? above.slice(dots - 1, dots) : above)
    .map((folder) => join(folder, ...name.split(".")))
    .flatMap((stem) => [`${stem}.py`, join(stem, "__init__.py")])
    .find((path) => context.files.kind(path) === "file" && isHelper(path, context));
}

function load(path: string, { context, notes }: Disk): Value {
  notes.loads(path);
  return context.load(path);
}

export function moduleNamed(name: string, disk: Disk): Value {
  const standard = lookUp(STANDARD, name);
  if (standard) return standard(disk);
  const path = helperPath(name, disk.context);
  if (path !== undefined) return load(path, disk);
  return (TEXT_TOOLS.includes(name) ? unknown : outside)(`the module ${name}`);
}

/** `from module import name`, where the name may be a module too. */
export function importFrom(module: string, name: string, disk: Disk): Value {
  const inner = helperPath(
    module.endsWith(".") ? module + name : `${module}.${name}`,
    disk.context,
  );
  if (inner !== undefined) return load(inner, disk);
  const value = moduleNamed(module, disk);
  if (is(value, "native")) return value.member?.(name);
  return is(value, "record") && value.fields.has(name)
    ? value.fields.get(name)
    : unknown(name, value);
}
