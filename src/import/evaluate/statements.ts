import type { Claim } from "../claim.js";
import type { ForEach, If, Statement } from "../program.js";
import { is, isAboutText, unknown, type Unknown, type Value } from "../values.js";
import { bind } from "./bindings.js";
import { causeOf, todaysBranch } from "./branches.js";
import { negated, not } from "./claims.js";
import { evaluate } from "./expressions.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import { BY_LINE } from "./slices.js";

/** How a list of statements was left. Undefined when it ran to its end. */
export type Exit =
  { readonly kind: "return" | "throw" | "break" | "continue"; readonly value?: Value } | undefined;

export function execute(body: readonly Statement[], scope: Scope, run: Run): Exit {
  for (const statement of body) {
    const exit = executeOne(statement, scope, run);
    if (exit) return exit;
  }
  return undefined;
}

function executeOne(statement: Statement, scope: Scope, run: Run): Exit {
  run.step();
  switch (statement.kind) {
    case "if":
      return branch(statement, scope, run);
    case "each":
      return loop(statement, scope, run);
    case "block":
      return execute(statement.body, scope.block(), run);
    case "try": {
      const exit = run.excused("It is inside a `try` that may swallow its failure.", () =>
        execute(statement.body, scope.block(), run),
      );
      if (exit?.kind === "throw") return execute(statement.handler, scope.block(), run);
      run.doubtfully(unknown("an error that is caught"), () =>
        execute(statement.handler, scope.block(), run),
      );
      return exit;
    }
    case "return":
      return { kind: "return", value: evaluate(statement.value, scope, run) };
    case "throw":
      run.loseTrack("a `throw`");
      return { kind: "throw" };
    case "break":
    case "continue":
      return { kind: statement.kind };
    default:
      evaluate(statement, scope, run);
      return undefined;
  }
}

interface Path {
  readonly work: () => Exit;
  readonly claim?: Claim;
}

/** Follows code that may not run. If it may leave early, what comes after it is in doubt too. */
function perhaps(cause: Unknown, paths: readonly Path[], run: Run): void {
  const earlier = run.frame.exits.length;
  let mayLeave = false;
  for (const { work, claim } of paths) {
    const leaves = (): boolean => {
      const depth = run.doubts.length;
      const exit = work();
      if (exit?.kind === "return") run.frame.exits.push(exit.value, cause);
      return (exit !== undefined && exit.kind !== "throw") || run.doubts.length > depth;
    };
    if (run.doubtfully(cause, leaves, claim)) mayLeave = true;
  }
  if (mayLeave || run.frame.exits.length > earlier) run.beginDoubt(cause);
}

const onlyThrows = (body: readonly Statement[]): boolean => body.at(-1)?.kind === "throw";

const onlyComputes = (body: readonly Statement[]): boolean =>
  body.every(({ kind }) => kind === "return" || kind === "bind");

function branch({ line, test, then, otherwise }: If, scope: Scope, run: Run): Exit {
  const truth = scope.module.context.truth(evaluate(test, scope, run));
  const take = (holds: boolean): Exit => execute(holds ? then : otherwise, scope.block(), run);
  if (typeof truth === "boolean") return take(truth);
  if (onlyThrows(then) !== onlyThrows(otherwise)) {
    const passes = onlyThrows(otherwise);
    if (isAboutText(truth)) run.assert(line, passes ? truth : not(truth), scope);
    else run.loseTrack("a `throw`");
    return take(passes);
  }
  const today = onlyComputes(then) && onlyComputes(otherwise) ? todaysBranch(truth) : undefined;
  if (today && run.frames.length > 1) {
    run.frame.given.push(...today.given);
    run.needs.assume(today.given, run.line);
    return take(today.holds);
  }
  const claim = is(truth, "fact") ? truth.claim : undefined;
  const paths = [
    { work: () => take(true), claim },
    { work: () => take(false), claim: claim && negated(claim) },
  ];
  perhaps(causeOf(truth), paths, run);
  return undefined;
}

function loop({ target, list, body }: ForEach, scope: Scope, run: Run): Exit {
  const items = evaluate(list, scope, run);
  const turn = (value: Value): Exit => {
    const inner = scope.block();
    bind(target, value, true, inner, run);
    return execute(body, inner, run);
  };
  const earlier = run.frame.exits.length;
  let doubt: Unknown | undefined;
  // The doubt that a `break` or a `continue` leaves ends with the loop.
  const exit = run.bounded((): Exit => {
    const depth = run.doubts.length;
    let left: Exit;
    if (is(items, "list")) {
      for (const value of items.items) {
        left = turn(value);
        if (left && left.kind !== "continue") break;
      }
    } else {
      const cause = is(items, "pieces")
        ? BY_LINE
        : unknown("a loop over something other than a literal list", items);
      perhaps(cause, [{ work: () => turn(cause) }], run);
    }
    doubt = run.doubts[depth]?.cause;
    return left?.kind === "return" || left?.kind === "throw" ? left : undefined;
  });
  if (doubt && exit?.kind === "return") run.frame.exits.push(exit.value, doubt);
  if (doubt && run.frame.exits.length > earlier) run.beginDoubt(doubt);
  return doubt ? undefined : exit;
}
