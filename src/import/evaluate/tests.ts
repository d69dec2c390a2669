/** Collects tests and follows each, in the order that a test runner would. */
import { TimeoutError } from "../../text/limits.js";
import type { Test } from "../program.js";
import { is, isCompound, unknown, type Value } from "../values.js";
import { repeated } from "./calls.js";
import { evaluate } from "./expressions.js";
import { Stop, type Group, type Run } from "./run.js";
import type { Scope } from "./scope.js";

/** Fills the `%s` and `$name` of a table's title. */
function titleOf(title: Value, args: readonly Value[]): string {
  const words = (value: Value): string =>
    isCompound(value) || value === undefined ? "…" : String(value);
  if (typeof title !== "string") return "";
  const [first] = args;
  if (first === undefined) return title;
  let next = 0;
  return title.replace(/%[sdijop]|\$(\w+)/g, (mark, name?: string) => {
    if (name === undefined) return words(args[next++]);
    return is(first, "record") ? words(first.fields.get(name)) : mark;
  });
}

export function declareTest(node: Test, scope: Scope, run: Run): void {
  const { context } = scope.module;
  const title = evaluate(node.title, scope, run);
  const callee = evaluate(node.run, scope, run);
  const cases = node.cases && evaluate(node.cases, scope, run);
  let rows: readonly (readonly Value[])[] = [[]];
  if (is(cases, "list")) rows = cases.items.map((row) => (is(row, "list") ? row.items : [row]));
  else if (node.cases) rows = [repeated(unknown("a table that is no literal list", cases), callee)];

  const parent = run.group;
  const skipped = node.skipped ?? parent.skipped ?? run.doubt?.cause.reason;
  for (const row of rows) {
    // A runner passes its own helpers, which nothing here describes.
    const args = row.length > 0 ? row : repeated(unknown("a fixture"), callee);
    const group: Group = { parent, setups: [], skipped };
    const test = { title: titleOf(title, row), group, run: callee, args };
    if (node.kind === "test") run.tests.push(test);
    else {
      run.group = group;
      try {
        run.excused(skipped, () => context.call(callee, args));
      } finally {
        run.group = parent;
      }
    }
  }
}

const setupsOf = (group: Group | undefined): Value[] =>
  group ? [...setupsOf(group.parent), ...group.setups] : [];

/** Why `work` could not be followed to its end, if it could not. */
function attempt(run: Run, work: () => void): string | undefined {
  run.renewSteps();
  try {
    run.bounded(work);
    return undefined;
  } catch (error) {
    if (error instanceof Stop) return error.message;
    if (error instanceof TimeoutError) return "A regular expression in its test is too slow.";
    if (error instanceof SyntaxError)
      return "A regular expression in its test is not valid in JavaScript.";
    if (error instanceof RangeError) return "Its test is nested too deeply to follow.";
    throw error;
  }
}

/** Follows the top of the file and then its tests. Each that was cut short is reported at the last call that it reached. */
export function followTests(run: Run, top: () => void): void {
  const follow = (work: () => void): void => {
    const reason = attempt(run, work);
    if (reason !== undefined)
      run.assertions.push({
        line: run.line,
        title: run.title,
        translation: { kind: "skipped", reason },
      });
  };
  follow(top);
  for (const { title, group, run: callee, args } of run.tests) {
    run.title = title;
    run.group = group;
    follow(() =>
      run.excused(group.skipped, () => {
        for (const setup of setupsOf(group))
          if (is(setup, "closure")) setup.call(repeated(unknown("a fixture"), setup), {});
          else run.loseTrack("a hook");
        if (is(callee, "closure")) callee.call(args, {});
        else run.loseTrack("a test's function");
      }),
    );
  }
}
