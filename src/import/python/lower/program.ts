/** A Python file as the neutral tree. */
import { literal, variable } from "../../nodes.js";
import { ParseProblem, type Expression, type Program, type Statement } from "../../program.js";
import { parse } from "./parse.js";
import { block } from "./statements.js";
import { call, intrinsic, type Scope } from "./tree.js";

const MAY_NOT_RUN = "The test is skipped, or has a decorator that may keep it from running.";

function boundNames(body: readonly Statement[]): string[] {
  return body.flatMap((each) => {
    if (each.kind === "if") return boundNames([...each.then, ...each.otherwise]);
    if (each.kind === "try") return boundNames(each.body);
    return each.kind === "bind" && each.target.kind === "name" ? [each.target.name] : [];
  });
}

/** Tests are inherited and multiplied, so they are collected from the values, as a runner does. */
function collection(body: readonly Statement[]): Statement {
  const fields = [...new Set(boundNames(body))]
    .filter((each) => !each.includes("."))
    .map((each) => ({ key: literal(each), value: variable(each) }));
  const run: Expression = { kind: "function", parameters: [], body: [call(1, variable("$run"))] };
  const test = { kind: "test", title: variable("$title"), run } as const;
  const declare: Expression = {
    kind: "function",
    parameters: ["$title", "$run", "$isSkipped"].map((each) => ({ target: variable(each) })),
    body: [
      {
        kind: "if",
        line: 1,
        test: variable("$isSkipped"),
        then: [{ ...test, skipped: MAY_NOT_RUN }],
        otherwise: [test],
      },
    ],
  };
  return intrinsic(1, "$collect", { kind: "record", fields }, declare);
}

export function lower(written: string): Program {
  const source = parse(written);
  if (source.brokenLine !== undefined)
    throw new ParseProblem("this is not Python that import can read", source.brokenLine);
  const scope: Scope = { source, assertionLines: new Set(), outer: new Set() };
  const body = block(source.top, scope);
  return { body: [...body, collection(body)], assertionLines: [...scope.assertionLines] };
}
