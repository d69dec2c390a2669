import { IGNORED } from "../nodes.js";
import type { Slot, Target } from "../program.js";
import { is, list, unknown, type Value } from "../values.js";
import { assuming } from "./branches.js";
import { evaluate, memberOf } from "./expressions.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import { item } from "./items.js";

export function fill(
  { target, fallback }: Slot,
  value: Value,
  declares: boolean,
  scope: Scope,
  run: Run,
): void {
  bind(
    target,
    value === undefined && fallback ? evaluate(fallback, scope, run) : value,
    declares,
    scope,
    run,
  );
}

export function bind(
  target: Target,
  value: Value,
  declares: boolean,
  scope: Scope,
  run: Run,
): void {
  const { context } = scope.module;
  const unpack = (slot: Slot, part: Value): void => {
    // A hole, as in `[, group]`, asks for nothing.
    if (slot.target !== IGNORED) run.watch(part);
    fill(slot, part, declares, scope, run);
  };
  switch (target.kind) {
    case "name": {
      const owner = declares ? scope : (scope.owner(target.name) ?? scope);
      // A value that outlives this call must carry what the call took to hold.
      return owner.set(target.name, declares ? value : assuming(value, run.frame.given), run.doubt);
    }
    case "member": {
      const object = evaluate(target.object, scope, run);
      const key = evaluate(target.key, scope, run);
      if (is(object, "record") && typeof key === "string")
        context.change(object, () => object.fields.set(key, assuming(value, run.frame.given)));
      else run.watch(context.opaque("a changed list or record", [object, key, value]));
      return;
    }
    case "list":
      target.items.forEach((slot, i) => unpack(slot, item(value, i)));
      if (target.rest) {
        const rest = is(value, "list")
          ? list(value.items.slice(target.items.length))
          : unknown("the rest of a list", value);
        bind(target.rest, rest, declares, scope, run);
      }
      return;
    case "record":
      for (const field of target.fields) unpack(field, memberOf(value, field.key, scope));
  }
}
