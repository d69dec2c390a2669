/** The built-in modules that a prose test uses. */
import { isBuiltin } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { ancestors, isInside, listOrNone } from "../../files/files.js";
import { byteLength } from "../evaluate/text.js";
import type { Context } from "../language.js";
import {
  harmless,
  is,
  list,
  native,
  outside,
  unknown,
  untranslatable,
  type Named,
  type Native,
  type Value,
} from "../values.js";
import { RUNNER_MODULE } from "./imports.js";

export const LISTING = untranslatable(
  "It goes through a folder's listing, which can grow. Use a glob in `file`, or `defaults` in skillpin.yaml.",
);

/** What is not listed is unknown, where a record's would be undefined. */
export function namespace(title: string, members: Named, call?: Native["call"]): Native {
  const self: Native = {
    kind: "native",
    call,
    member(name) {
      if (Object.hasOwn(members, name)) return members[name];
      return name === "default" ? self : unknown(`\`${title}.${name}\``);
    },
  };
  return self;
}

/** Tests run in the folder of their package.json. */
function workingFolder({ file, root, files }: Context): string {
  const folders = [...ancestors(path.dirname(file))].filter((folder) => isInside(root, folder));
  return folders.find((folder) => files.kind(path.join(folder, "package.json")) === "file") ?? root;
}

const onStrings = (work: (...args: string[]) => Value): Native =>
  native((args) =>
    args.every((each) => typeof each === "string")
      ? work(...args)
      : unknown("a computed path", ...args),
  );

function url(address: Value, base?: Value): Value {
  const hrefOf = (value: Value): Value => (is(value, "native") ? value.member?.("href") : value);
  const [to, from] = [hrefOf(address), hrefOf(base)];
  if (typeof to !== "string" || (from !== undefined && typeof from !== "string"))
    return unknown("a URL", address, base);
  try {
    const parsed = new URL(to, from);
    return {
      ...namespace("URL", { href: parsed.href, pathname: parsed.pathname }),
      path: fileURLToPath(parsed),
    };
  } catch {
    return unknown("a URL that names no file");
  }
}

export const URL_CLASS = native(([address, base]) => url(address, base));

export function absolute(value: Value, context: Context): Value {
  if (is(value, "native")) return value.path ?? value;
  return typeof value === "string" ? path.resolve(workingFolder(context), value) : value;
}

/** Today's entries. Listing a folder keeps the test file from being named as safe to delete. */
function entriesOf(folder: Value, options: Value, { root, files }: Context): Value {
  if (typeof folder !== "string" || !isInside(root, folder))
    return unknown("a folder's listing", folder);
  const hasTypes =
    is(options, "record") &&
    options.fields.size === 1 &&
    options.fields.get("withFileTypes") === true;
  if ((options !== undefined && !hasTypes) || files.kind(folder) !== "folder") return LISTING;
  const entries = listOrNone(files, folder).filter(
    ({ name }) => name !== ".git" && !files.isIgnored(path.join(folder, name)),
  );
  return list(
    entries.map(({ name, kind, link }) => {
      const isOf = (wanted: string): Native => native(() => !link && kind === wanted);
      return hasTypes
        ? namespace("entry", { name, isFile: isOf("file"), isDirectory: isOf("folder") })
        : name;
    }),
  );
}

function fileSystem(context: Context): Native {
  const read = (file: Value): Value => context.read(absolute(file, context));
  const listing = native(([folder, options]) =>
    entriesOf(absolute(folder, context), options, context),
  );
  const readFile = native(([file, ...rest]) =>
    rest.some((each) => is(each, "closure"))
      ? context.opaque("a callback", [read(file), ...rest])
      : read(file),
  );
  const stat = native(([file]) => namespace("stat", { size: byteLength(read(file)) }));
  const promises = { readFile, readdir: listing, stat, glob: LISTING };
  const sync = { readFileSync: readFile, readdirSync: listing, statSync: stat, globSync: LISTING };
  const existsSync = native(([file]) => unknown("whether a file exists", file));
  return namespace("fs", { ...promises, ...sync, existsSync, promises: namespace("fs", promises) });
}

function paths(context: Context): Native {
  const members = {
    join: onStrings(path.join),
    resolve: onStrings((...parts) => path.resolve(workingFolder(context), ...parts)),
    relative: onStrings((from = "", to = "") => path.relative(from, to)),
    dirname: onStrings((file = "") => path.dirname(file)),
    basename: onStrings((file = "", suffix) => path.basename(file, suffix)),
    extname: onStrings((file = "") => path.extname(file)),
    normalize: onStrings((file = "") => path.normalize(file)),
    sep: path.sep,
  };
  return namespace("path", { ...members, posix: namespace("path", members) });
}

/** What a process prints is no file's text, whatever it is given. */
export function spawner(context: Context): Native {
  const call: Native["call"] = (args) =>
    context.call(
      outside("a process"),
      args.filter((each) => is(each, "closure")),
    );
  const self: Native = { kind: "native", call, member: () => self };
  return self;
}

export function builtInModule(name: string, context: Context): Value {
  switch (name.replace(/^node:/, "")) {
    case "fs":
    case "fs/promises":
    case "fs-extra":
      return fileSystem(context);
    case "path":
    case "path/posix":
    case "pathe":
      return paths(context);
    case "url":
      return namespace("url", {
        fileURLToPath: native(([address]) => absolute(url(address), context)),
        URL: URL_CLASS,
      });
    case "process":
      return namespace("process", { cwd: native(() => workingFolder(context)) });
    case "child_process":
    case "execa":
      return spawner(context);
    case "glob":
    case "globby":
    case "fast-glob":
    case "tinyglobby":
      return LISTING;
    default: {
      const module = outside(`the module ${name}`);
      return isBuiltin(name) || RUNNER_MODULE.test(name) ? harmless(module) : module;
    }
  }
}
