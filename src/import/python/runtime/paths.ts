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
import type { Context } from "../../language.js";
import { list, native, unknown, type Named, type Native, type Value } from "../../values.js";
import { builtin, lookUp, namespace, pathOf, type Builtins } from "./library.js";
import type { Notes } from "./notes.js";
import { asBytes } from "./str.js";

export interface Disk {
  readonly context: Context;
  readonly notes: Notes;
  /** What a relative path starts from. Unknown in a file that calls `chdir`. */
  readonly folder: string | undefined;
}

function absolute(value: Value, { folder }: Disk): string | undefined {
  const path = pathOf(value);
  if (path === undefined || isAbsolute(path)) return path && resolve(path);
  return folder && resolve(folder, path);
}

/** Only the project is the same wherever the tests run. */
function inProject(value: Value, disk: Disk): string | undefined {
  const path = absolute(value, disk);
  return path !== undefined && isInside(disk.context.root, path) ? path : undefined;
}

function joined(parts: readonly Value[]): string | undefined {
  const paths = parts.map(pathOf);
  if (!paths.every((path) => path !== undefined)) return undefined;
  return paths.reduce((left, right) => (isAbsolute(right) ? right : join(left, right)), ".");
}

function read(value: Value, disk: Disk): Value {
  const path = absolute(value, disk);
  if (path === undefined) return unknown("a computed path", value);
  disk.notes.needs(path);
  return disk.context.read(path);
}

function isThere(value: Value, disk: Disk, kind?: string): Value {
  const path = inProject(value, disk);
  if (path === undefined) return undefined;
  disk.notes.needs(path);
  const found = disk.context.files.kind(path);
  return kind === undefined ? found !== undefined : found === kind;
}

export function open(value: Value, mode: Value, disk: Disk): Value {
  if (mode !== undefined && mode !== "r" && mode !== "rt" && mode !== "rb") return undefined;
  const content = (): Value => (mode === "rb" ? asBytes(read(value, disk)) : read(value, disk));
  const methods: Builtins = {
    read: (args) => (args.length === 0 ? content() : undefined),
    readlines: () => unknown("the lines of a file", split(content(), "\n")),
    close: () => null,
  };
  return namespace(methods, {}, disk.context);
}

function below(folder: string, depth: number, disk: Disk): string[] {
  if (depth === 0) return [];
  const { files } = disk.context;
  return listOrNone(files, folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name === ".git" || files.isIgnored(path)) return [];
    return [path, ...(entry.kind === "folder" && !entry.link ? below(path, depth - 1, disk) : [])];
  });
}

function glob(path: string, pattern: Value, disk: Disk): Value {
  const folder = inProject(path, disk);
  if (folder === undefined || typeof pattern !== "string" || pattern === "") return undefined;
  const matches = picomatch(pattern, { dot: true, nobrace: true, noextglob: true, nonegate: true });
  const depth = pattern.includes("**") ? Infinity : pattern.split("/").length;
  const found = below(folder, depth, disk).map((each) => relativePath(folder, each));
  return list(found.filter((each) => matches(each)).map((each) => pathValue([path, each], disk)));
}

function pathMethods(path: string, disk: Disk): Builtins {
  const made = (...parts: Value[]): Value => pathValue(parts, disk);
  return {
    read_text: () => read(path, disk),
    read_bytes: () => asBytes(read(path, disk)),
    open: ([first], { mode = first }) => open(path, mode, disk),
    resolve: () => made(absolute(path, disk)),
    absolute: () => made(absolute(path, disk)),
    joinpath: (parts) => made(path, ...parts),
    with_name: ([name]) => made(dirname(path), name),
    with_suffix: ([suffix]) =>
      typeof suffix === "string" ? made(dirname(path), parse(path).name + suffix) : undefined,
    relative_to: ([other]) => {
      const folder = pathOf(other);
      return folder === undefined ? undefined : made(relativePath(folder, path));
    },
    as_posix: () => path.replaceAll(sep, "/"),
    exists: () => isThere(path, disk),
    is_file: () => isThere(path, disk, "file"),
    is_dir: () => isThere(path, disk, "folder"),
    iterdir: () => glob(path, "*", disk),
    glob: ([pattern]) => glob(path, pattern, disk),
    rglob: ([pattern]) =>
      typeof pattern === "string" ? glob(path, `**/${pattern}`, disk) : undefined,
    stat: () => namespace({}, { st_size: byteLength(read(path, disk)) }, disk.context),
  };
}

export function pathValue(parts: readonly Value[], disk: Disk): Value {
  const path = joined(parts)?.replace(/(?<=[^:])[\\/]$/, "");
  if (path === undefined) return unknown("a computed path", ...parts);
  const properties: Record<string, () => Value> = {
    name: () => basename(path),
    stem: () => parse(path).name,
    suffix: () => extname(path),
    parts: () => list(path.split(sep).map((part) => part || sep)),
    parent: () => pathValue([dirname(path)], disk),
    parents: () => list([...ancestors(path)].slice(1).map((each) => pathValue([each], disk))),
  };
  const member = (name: string): Value =>
    lookUp(properties, name)?.() ?? builtin(pathMethods(path, disk), name, disk.context);
  return { kind: "native", path, member };
}

export function pathlib(disk: Disk): Native {
  const statics = namespace({ cwd: () => pathValue([disk.folder], disk) }, {}, disk.context);
  const Path = { ...statics, ...native((parts) => pathValue(parts, disk)) };
  return namespace({}, { Path, PurePath: Path, PurePosixPath: Path }, disk.context);
}

export function osPath(disk: Disk): Native {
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
    abspath: ([path]) => absolute(path, disk),
    realpath: ([path]) => absolute(path, disk),
    exists: ([path]) => isThere(path, disk),
    isfile: ([path]) => isThere(path, disk, "file"),
    isdir: ([path]) => isThere(path, disk, "folder"),
    getsize: ([path]) => byteLength(read(path, disk)),
  };
  return namespace(functions, {}, disk.context);
}

export function os(disk: Disk): Native {
  const constants: Named = { path: osPath(disk), pardir: "..", sep };
  const listdir = ([value]: readonly Value[]): Value => {
    const folder = inProject(value, disk);
    return folder && list(below(folder, 1, disk).map((path) => basename(path)));
  };
  return namespace({ getcwd: () => disk.folder, listdir }, constants, disk.context);
}
