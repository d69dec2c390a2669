/** The `re` module, with its patterns and matches. */
import { item, positionOf } from "../../evaluate/items.js";
import * as text from "../../evaluate/text.js";
import type { Context } from "../../language.js";
import { is, regex, unknown, type Named, type Regex, type Value } from "../../values.js";
import { namespace, type Builtin, type Builtins } from "./library.js";
import { convertRegex, escapeRegex, FLAGS } from "./regex.js";
import { asType } from "./types.js";

const CONSTANTS = {
  I: FLAGS.i,
  IGNORECASE: FLAGS.i,
  M: FLAGS.m,
  MULTILINE: FLAGS.m,
  S: FLAGS.s,
  DOTALL: FLAGS.s,
  U: FLAGS.u,
  UNICODE: FLAGS.u,
  X: FLAGS.x,
  VERBOSE: FLAGS.x,
  A: FLAGS.a,
  ASCII: FLAGS.a,
};

export function compile(pattern: Value, flags: Value = 0): Value {
  if (is(pattern, "regex")) return pattern;
  if (typeof pattern !== "string" || typeof flags !== "number")
    return unknown("a computed pattern", pattern, flags);
  const converted = convertRegex(pattern, flags);
  if ("source" in converted) return regex(converted.source, converted.flags);
  return {
    kind: "unknown",
    isText: false,
    reason: `Its pattern cannot be a pin: ${converted.refused}.`,
  };
}

/** `match` looks only at the start of the text, and `fullmatch` at all of it. */
function anchored({ source, flags }: Regex, end = ""): Value {
  if (flags.includes("m")) return unknown("a pattern for lines that must match at the start");
  const body = source.includes("|") ? `(?:${source})` : source.replace(/^\^/, "");
  return regex(`^${body}${end}`, flags);
}

/** Further arguments, such as where to start or how often to replace, are not followed. */
function taking(count: number, work: (args: readonly Value[]) => Value): Builtin {
  return (args, named) =>
    args.length === count && Object.keys(named).length === 0 ? work(args) : undefined;
}

export function patternMethods(pattern: Regex): Builtins {
  const hasGroups = /\((?!\?[:=!]|\?<[=!])/.test(pattern.source);
  return {
    search: taking(1, ([value]) => text.match(value, pattern)),
    match: taking(1, ([value]) => text.match(value, anchored(pattern))),
    fullmatch: taking(1, ([value]) => text.match(value, anchored(pattern, "$"))),
    findall: taking(1, ([value]) => text.matches(value, pattern)),
    finditer: taking(1, ([value]) => text.matches(value, pattern)),
    split: taking(1, ([value]) => (hasGroups ? undefined : text.split(value, pattern))),
    sub: taking(2, ([replacement, value]) =>
      typeof replacement === "string" && !/[\\$]/.test(replacement)
        ? text.replaceAll(value, pattern, replacement)
        : undefined,
    ),
  };
}

export function matchMethods(match: Value): Builtins {
  return {
    group: ([index = 0, more]) =>
      typeof index === "number" && more === undefined ? item(match, index) : undefined,
    start: taking(0, () => positionOf(match, "start")),
    end: taking(0, () => positionOf(match, "end")),
  };
}

/** `re.search(pattern, text, flags)` is `re.compile(pattern, flags).search(text)`. */
function shortcut(method: string, takesFlagsThird: boolean): Builtin {
  return ([source, ...rest], { flags, ...others }: Named) => {
    const pattern = compile(source, flags ?? (takesFlagsThird ? rest[1] : undefined));
    if (!is(pattern, "regex")) return unknown("a computed pattern", pattern, ...rest);
    return patternMethods(pattern)[method]?.(takesFlagsThird ? rest.slice(0, 1) : rest, others);
  };
}

export function reModule(context: Context): Value {
  const searches = ["search", "match", "fullmatch", "findall", "finditer"];
  const functions: Builtins = {
    ...Object.fromEntries(searches.map((method) => [method, shortcut(method, true)])),
    sub: shortcut("sub", false),
    split: shortcut("split", false),
    compile: ([pattern, second], { flags = second }) => compile(pattern, flags),
    escape: ([phrase]) => (typeof phrase === "string" ? escapeRegex(phrase) : undefined),
  };
  const Pattern = asType("Pattern", unknown("Pattern"));
  return namespace(functions, { ...CONSTANTS, Pattern }, context);
}
