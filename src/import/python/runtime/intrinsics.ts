import { slice } from "../../evaluate/slices.js";
import { is, unknown, type Value } from "../../values.js";
import type { Intrinsic } from "../intrinsic.js";
import { attribute, defineClass, isClass } from "./classes.js";
import { collect } from "./collect.js";
import { dictionaryOf, extend, iterate, pairs, setOf, subscript } from "./collections.js";
import type { Environment } from "./environment.js";
import { itemsOf, type Builtin } from "./library.js";
import { decorate, marked } from "./marks.js";
import { importFrom, moduleNamed } from "./modules.js";
import { compile } from "./re.js";
import { str } from "./str.js";
import { withListType } from "./types.js";

const asText = (value: Value): string => (typeof value === "string" ? value : "");

/** `starred` receives the modules of `from module import *`. */
export function intrinsics(env: Environment, starred: Value[]): Record<Intrinsic, Builtin> {
  const { context, notes } = env;
  return {
    $at: ([line, what, callee]) => {
      notes.reach(Number(line), context);
      if (!is(callee, "closure", "native")) notes.unfollowed(asText(what));
      return callee ?? unknown(asText(what));
    },
    $bytes: ([value]) => {
      notes.hasBytes = true;
      return value;
    },
    $class: ([bases, members, line]) => {
      const all = itemsOf(bases) ?? [bases];
      notes.reach(Number(line), context);
      if (all.some((base) => is(base, "unknown"))) notes.unfollowed("a base class");
      return is(members, "record") ? defineClass(all, members) : undefined;
    },
    $collect: ([module, declare]) => {
      if (is(module, "record")) collect(module, declare, env);
      return null;
    },
    $computed: ([what, ...parts]) => unknown(asText(what), ...parts),
    $decorate: ([decorator, value]) => decorate(decorator, value, context),
    $dict: ([entries]) => dictionaryOf(entries),
    $extend: ([target, more]) => extend(target, more, context),
    $from: ([module, name]) => importFrom(asText(module), asText(name), env),
    $function: ([code, name, title, isGenerator]) =>
      marked(code, { name: asText(name), title: asText(title), isGenerator: isGenerator === true }),
    $isFollowed: ([callee]) => is(callee, "closure") || (is(callee, "native") && !callee.member),
    $item: ([holder, key]) => subscript(holder, key),
    $iterate: ([value]) => iterate(value),
    $list: ([items]) => withListType("list", items),
    $pairs: ([value]) => pairs(value),
    $presence: ([line, isThere]) => {
      if (isThere === true) notes.assertsPresence(Number(line), context);
      return isThere;
    },
    $regex: ([pattern]) => compile(pattern),
    $set: ([items]) => withListType("set", setOf(items)),
    $slice: ([value, from, to]) => slice(value, from ?? undefined, to ?? undefined),
    $star: ([name]) => {
      const module = moduleNamed(asText(name), env);
      if (is(module, "unknown")) notes.unfollowed(`\`from ${asText(name)} import *\``);
      return starred.unshift(module);
    },
    $str: ([value]) => str(value),
    $super: ([type, receiver]) =>
      isClass(type) && is(receiver, "record")
        ? { kind: "native", member: (name) => attribute(receiver, name, context, type) }
        : unknown("super()"),
    $tuple: ([items]) => withListType("tuple", items),
    $union: ([left, right]) =>
      typeof left === "number" && typeof right === "number"
        ? left | right
        : unknown("a union", left, right),
  };
}
