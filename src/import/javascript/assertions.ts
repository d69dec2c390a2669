/** `expect(...)` and `assert...(...)`, as the truth that each asks for. */
import { binary, literal, member, methodCall, negation } from "../nodes.js";
import type { Expression, Operator } from "../program.js";

type Matcher = (actual: Expression, expected: Expression) => Expression;

const by =
  (operator: Operator): Matcher =>
  (actual, expected) =>
    binary(actual, operator, expected);

const method =
  (name: string): Matcher =>
  (actual, expected) =>
    methodCall(actual, name, expected);

const is =
  (value: boolean | null | undefined): Matcher =>
  (actual) =>
    binary(actual, "==", literal(value));

const opposite =
  (matcher: Matcher): Matcher =>
  (actual, expected) =>
    negation(matcher(actual, expected));

const holds: Matcher = (actual) => actual;
const includes: Matcher = (actual, expected) => binary(expected, "in", actual);

const named = (groups: readonly (readonly [string, Matcher])[]): Map<string, Matcher> =>
  new Map(
    groups.flatMap(([names, matcher]) => names.split(" ").map((name) => [name, matcher] as const)),
  );

/** Those of vitest, jest and bun, and then chai's. */
export const MATCHERS = named([
  ["toBe toEqual toStrictEqual equal equals eql", by("==")],
  ["toContain toInclude include includes contain contains", includes],
  ["toMatch match", by("matches")],
  ["toBeGreaterThan above greaterThan", by(">")],
  ["toBeGreaterThanOrEqual least", by(">=")],
  ["toBeLessThan below lessThan", by("<")],
  ["toBeLessThanOrEqual most", by("<=")],
  ["toBeTruthy", holds],
  ["toBeFalsy", negation],
  ["toBeTrue", is(true)],
  ["toBeFalse", is(false)],
  ["toBeNull", is(null)],
  ["toBeUndefined", is(undefined)],
  ["toBeDefined", opposite(is(undefined))],
  ["toStartWith", method("startsWith")],
  ["toEndWith", method("endsWith")],
  ["toHaveLength lengthOf", (actual, expected) => binary(member(actual, "length"), "==", expected)],
]);

/** Those of node:assert, and then chai's. */
export const ASSERTS = named([
  ["ok assert strict isOk", holds],
  ["equal strictEqual deepEqual deepStrictEqual", by("==")],
  ["notEqual notStrictEqual notDeepEqual notDeepStrictEqual", by("!=")],
  ["match", by("matches")],
  ["doesNotMatch notMatch", opposite(by("matches"))],
  ["fail", () => literal(false)],
  ["include", includes],
  ["notInclude", opposite(includes)],
  ["isTrue", is(true)],
  ["isFalse", is(false)],
]);
