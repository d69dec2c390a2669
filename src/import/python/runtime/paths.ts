/** `pathlib`, `os.path` and `open`. */
import {
  basename,
  dirname,
  extname,
  isAbsolute,
  join,
  normalize,
  parse,
  resolve,
  sep,
} from "node:path";
import picomatch from "picomatch";
import { ancestors, isInside, listOrNone, relativePath } from "../../../files/files.js";
import { byteLength, split } from "../../evaluate/text.js";
import { list, native, unknown, type Named, type Native, type Value } from "../../values.js";
import type { Environment } from "./environment.js";
import { builtin, lookUp, namespace, pathOf, type Builtin, type Builtins } from "./library.js";
import { asBytes } from "./str.js";
import { asType } from "./types.js";

function absolute(value: Value, { folder }: Environment): string | undefined {
  const path = pathOf(value);
  if (path === undefined || isAbsolute(path)) return path && resolve(path);
  return folder && resolve(folder, path);
}

/** Only the project is the same wherever the tests run. */
function inProject(value: Value, env: Environment): string | undefined {
  const path = absolute(value, env);
  return path !== undefined && isInside(env.context.root, path) ? path : undefined;
}

function joined(parts: readonly Value[]): string | undefined {
  const paths = parts.map(pathOf);
  if (!paths.every((path) => path !== undefined)) return undefined;
  return paths.reduce((left, right) => (isAbsolute(right) ? right : join(left, right)), ".");
}

function read(value: Value, env: Environment): Value {
  const path = absolute(value, env);
  if (path === undefined) return unknown("a computed path", value);
  env.notes.needs(path);
  return env.context.read(path);
}

function isThere(value: Value, env: Environment, kind?: string): Value {
  const path = inProject(value, env);
  if (path === undefined) return undefined;
  env.notes.needs(path);
  const found = env.context.files.kind(path);
  return kind === undefined ? found !== undefined : found === kind;
}

function open(value: Value, mode: Value, env: Environment): Value {
  if (mode !== undefined && mode !== "r" && mode !== "rt" && mode !== "rb") return undefined;
  const content = (): Value => (mode === "rb" ? asBytes(read(value, env)) : read(value, env));
  const methods: Builtins = {
    read: (args) => (args.length === 0 ? content() : undefined),
    readlines: () => unknown("the lines of a file", split(content(), "\n")),
    close: () => null,
  };
  return namespace(methods, {}, env.context);
}

/** The built-in `open`, which is also `io.open`. */
export function openFunction(env: Environment): Builtin {
  return ([path, second], { mode = second }) => open(path, mode, env);
}

function below(folder: string, depth: number, env: Environment): string[] {
  if (depth === 0) return [];
  const { files } = env.context;
  return listOrNone(files, folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name === ".git" || files.isIgnored(path)) return [];
    return [path, ...(entry.kind === "folder" && !entry.link ? below(path, depth - 1, env) : [])];
  });
}

function glob(path: string, pattern: Value, env: Environment): Value {
  const folder = inProject(path, env);
  if (folder === undefined || typeof pattern !== "string" || pattern === "") return undefined;
  const matches = picomatch(pattern, { dot: true, nobrace: true, noextglob: true, nonegate: true });
  const depth = pattern.includes("**") ? Infinity : pattern.split("/").length;
  const found = below(folder, depth, env).map((each) => relativePath(folder, each));
  return list(found.filter((each) => matches(each)).map((each) => pathValue([path, each], env)));
}

function pathMethods(path: string, env: Environment): Builtins {
  const made = (...parts: Value[]): Value => pathValue(parts, env);
  return {
    read_text: () => read(path, env),
    read_bytes: () => asBytes(read(path, env)),
    open: ([first], { mode = first }) => open(path, mode, env),
    resolve: () => made(absolute(path, env)),
    absolute: () => made(absolute(path, env)),
    joinpath: (parts) => made(path, ...parts),
    with_name: ([name]) => made(dirname(path), name),
    with_suffix: ([suffix]) =>
      typeof suffix === "string" ? made(dirname(path), parse(path).name + suffix) : undefined,
    relative_to: ([other]) => {
      const folder = pathOf(other);
      return folder === undefined ? undefined : made(relativePath(folder, path));
    },
    as_posix: () => path.replaceAll(sep, "/"),
    exists: () => isThere(path, env),
    is_file: () => isThere(path, env, "file"),
    is_dir: () => isThere(path, env, "folder"),
    iterdir: () => glob(path, "*", env),
    glob: ([pattern]) => glob(path, pattern, env),
    rglob: ([pattern]) =>
      typeof pattern === "string" ? glob(path, `**/${pattern}`, env) : undefined,
    stat: () => namespace({}, { st_size: byteLength(read(path, env)) }, env.context),
  };
}

export function pathValue(parts: readonly Value[], env: Environment): Value {
  const path = joined(parts)?.replace(/(?<=[^:])[\\/]$/, "");
  if (path === undefined) return unknown("a computed path", ...parts);
  const properties: Record<string, () => Value> = {
    name: () => basename(path),
    stem: () => parse(path).name,
    suffix: () => extname(path),
    parts: () => list(path.split(sep).map((part) => part || sep)),
    parent: () => pathValue([dirname(path)], env),
    parents: () => list([...ancestors(path)].slice(1).map((each) => pathValue([each], env))),
  };
  const member = (name: string): Value =>
    lookUp(properties, name)?.() ?? builtin(pathMethods(path, env), name, env.context);
  return { kind: "native", path, member };
}

export function pathlib(env: Environment): Native {
  const statics = namespace({ cwd: () => pathValue([env.folder], env) }, {}, env.context);
  const Path = asType("Path", { ...statics, ...native((parts) => pathValue(parts, env)) });
  return namespace({}, { Path, PurePath: Path, PurePosixPath: Path }, env.context);
}

export function osPath(env: Environment): Native {
  const plain =
    (work: (path: string) => string) =>
    ([value]: readonly Value[]): Value => {
      const path = pathOf(value);
      return path === undefined ? undefined : work(path);
    };
  const functions: Builtins = {
    join: joined,
    dirname: plain(dirname),
    basename: plain((path) => basename(path)),
    normpath: plain(normalize),
    abspath: ([path]) => absolute(path, env),
    realpath: ([path]) => absolute(path, env),
    exists: ([path]) => isThere(path, env),
    isfile: ([path]) => isThere(path, env, "file"),
    isdir: ([path]) => isThere(path, env, "folder"),
    getsize: ([path]) => byteLength(read(path, env)),
  };
  return namespace(functions, {}, env.context);
}

export function os(env: Environment): Native {
  const constants: Named = { path: osPath(env), pardir: "..", sep };
  const listdir = ([value]: readonly Value[]): Value => {
    const folder = inProject(value, env);
    return folder && list(below(folder, 1, env).map((path) => basename(path)));
  };
  return namespace({ getcwd: () => env.folder, listdir }, constants, env.context);
}
