import type { FunctionExpression } from "../program.js";
import {
  contentsOf,
  is,
  list,
  settled,
  unknown,
  type Closure,
  type Named,
  type Unknown,
  type Value,
} from "../values.js";
import { bind, fill } from "./bindings.js";
import { assuming } from "./branches.js";
import type { Frame, Run } from "./run.js";
import type { Scope } from "./scope.js";
import { execute } from "./statements.js";

const MAX_DEPTH = 40;

/** `undefined` is a value too, so a call with arguments of unknown number passes this for each parameter. */
export const repeated = (value: Unknown, callee: Value): Value[] =>
  is(callee, "closure") ? [...callee.code.parameters.map(() => value), value] : [value];

export function closureOf(code: FunctionExpression, outer: Scope, run: Run): Closure {
  const isInTestFile = outer.module.context.file === run.file;
  if (isInTestFile && !run.functions.has(code)) run.functions.set(code, false);
  const invoke = (args: readonly Value[], named: Named, frame: Frame): Value => {
    if (isInTestFile) run.functions.set(code, true);
    const scope = outer.child();
    code.parameters.forEach((slot, i) => {
      const { target } = slot;
      const isNamed = target.kind === "name" && Object.hasOwn(named, target.name);
      fill(slot, isNamed ? named[target.name] : args[i], true, scope, run);
    });
    if (code.rest) bind(code.rest, list(args.slice(code.parameters.length)), true, scope, run);
    const exit = execute(code.body, scope, run);
    if (exit?.kind === "throw") return unknown("a call that throws", ...args, ...frame.exits);
    if (frame.exits.length > 0)
      return unknown("a helper with several results", ...frame.exits, exit?.value);
    return exit ? assuming(exit.value, frame.given) : undefined;
  };
  const closure: Closure = {
    kind: "closure",
    code,
    call(args, named) {
      // In doubt every branch is followed, so recursion would never end.
      if (run.active.length > MAX_DEPTH || (run.doubt && run.active.includes(closure)))
        return unknown("a recursive helper", ...args);
      const frame: Frame = { given: [], exits: [] };
      run.frames.push(frame);
      run.active.push(closure);
      try {
        return run.bounded(() => invoke(args, named, frame));
      } finally {
        run.frames.pop();
        run.active.pop();
      }
    },
  };
  return closure;
}

/**
 * A call that cannot be followed. It may call the functions that it is given, and change the lists and records.
 * With `origin`, all that it gives comes from there, whatever it is given.
 */
export function opaque(
  what: string,
  values: readonly Value[],
  run: Run,
  origin?: Unknown,
): Unknown {
  const reached = new Set<Value>(values.map(settled));
  for (const value of reached) {
    run.step();
    for (const each of contentsOf(value)) reached.add(settled(each));
  }
  const cause = origin ?? unknown(what, ...values);
  const results = values
    .filter((value) => is(value, "closure"))
    .map((closure) => run.doubtfully(cause, () => closure.call(repeated(cause, closure), {})));
  const result = origin ?? unknown(what, cause, ...results);
  for (const value of reached) if (is(value, "list", "record")) value.became = result;
  return result;
}
