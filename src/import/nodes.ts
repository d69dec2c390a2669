/** Builds the nodes of program.ts, for every language. */
import type { Expression, Operator, Primitive, Target } from "./program.js";

export const literal = (value: Primitive): Expression => ({ kind: "literal", value });

export const variable = (name: string): Expression & Target => ({ kind: "name", name });

/** Takes a value that nothing reads. */
export const IGNORED: Target = variable("");

export const binary = (left: Expression, operator: Operator, right: Expression): Expression => ({
  kind: "binary",
  operator,
  left,
  right,
});

export const negation = (value: Expression): Expression => ({ kind: "not", value });

export const member = (object: Expression, name: string): Expression => ({
  kind: "member",
  object,
  key: literal(name),
});

/** A call that is not in the source, and so has no line. */
export const methodCall = (object: Expression, name: string, argument: Expression): Expression => ({
  kind: "call",
  line: 0,
  callee: member(object, name),
  args: [argument],
});

export const declare = (target: Target, value: Expression): Expression => ({
  kind: "bind",
  target,
  value,
  declares: true,
});

export const unknown = (what: string, ...parts: Expression[]): Expression => ({
  kind: "unknown",
  what,
  parts,
});
