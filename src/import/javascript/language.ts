/** JavaScript and TypeScript, as vitest, jest, bun and node:test run them. */
import { basename, dirname, extname, join, resolve } from "node:path";
import { parse, type ParserPlugin } from "@babel/parser";
import { isInside, relativePath } from "../../files/files.js";
import type { Context, Language } from "../language.js";
import { declare, literal, variable } from "../nodes.js";
import { ParseProblem, type Program } from "../program.js";
import { is, outside, unknown, type Value } from "../values.js";
import { globalOf } from "./globals.js";
import { builtInModule } from "./library.js";
import { Lowering } from "./lower.js";
import { memberOf } from "./methods.js";
import { lowerBody } from "./statements.js";

export const EXTENSIONS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx", ".jsx"];

/** `const module = { exports: {} }`, so that what a CommonJS helper offers can be found. */
const COMMON_JS = declare(variable("module"), {
  kind: "record",
  fields: [{ key: literal("exports"), value: { kind: "record", fields: [] } }],
});

function lower(source: string, path: string): Program {
  const extension = extname(path);
  const plugins: ParserPlugin[] = ["decorators"];
  if (extension.includes("ts")) plugins.push("typescript");
  if (!extension.endsWith("ts")) plugins.push("jsx");
  try {
    const options = {
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      attachComment: false,
    };
    const { program } = parse(source, { sourceType: "unambiguous", plugins, ...options });
    const lowering = new Lowering();
    const body = [COMMON_JS, ...lowerBody(program.body, lowering)];
    return { body, assertionLines: [...lowering.assertionLines] };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const { loc } = error as { loc?: { line: number } };
    throw new ParseProblem(error.message.replace(/\.? \(\d+:\d+\)$/, ""), loc?.line ?? 1);
  }
}

/** A module that lives apart from the tests, or that a test is named after, is the code under test. What it returns is no file's text. */
function isHelper(path: string, { root, file }: Context): boolean {
  if (/test|spec|helper/i.test(relativePath(root, path))) return true;
  const stem = (each: string): string => basename(each).replace(/\..*/, "");
  return isInside(dirname(file), path) && stem(path) !== stem(file);
}

/** The file that a relative import names. */
function resolveModule(name: string, { file, root, files }: Context): string | undefined {
  const path = resolve(dirname(file), name);
  const stems = [path.replace(/\.[cm]?js$/, ""), join(path, "index")];
  const candidates = stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension));
  return [path, ...candidates].find((each) => isInside(root, each) && files.kind(each) === "file");
}

function helperModule(name: string, context: Context): Value {
  const file = resolveModule(name, context);
  if (file === undefined || extname(file) === ".json") return outside(`the module ${name}`);
  if (!EXTENSIONS.includes(extname(file))) return unknown(`the module ${name}`, context.read(file));
  if (!isHelper(file, context)) return outside(`the module ${name}`);
  const names = context.load(file);
  if (names.kind === "unknown") return names;
  const module = names.fields.get("module");
  const offered = is(module, "record") ? module.fields.get("exports") : undefined;
  if (is(offered, "closure")) return offered;
  const fields = new Map([...names.fields, ...(is(offered, "record") ? offered.fields : [])]);
  const self: Value = {
    kind: "native",
    member(key) {
      if (fields.has(key)) return fields.get(key);
      return key === "default" ? self : unknown(`\`${key}\` from ${name}`);
    },
  };
  return self;
}

export const javascript: Language = {
  hasBlockScope: true,
  isEmptyFalse: false,
  parse: lower,
  global: globalOf,
  module: (name, context) =>
    name.startsWith(".") ? helperModule(name, context) : builtInModule(name, context),
  member: memberOf,
};
