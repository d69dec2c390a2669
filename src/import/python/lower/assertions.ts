/** The assertions of unittest and pytest. */
import { binary, literal, negation } from "../../nodes.js";
import type { Call, Expression, Operator } from "../../program.js";
import { calledName, computed, intrinsic, unknown, withoutSpread, type Scope } from "./tree.js";

const COMPARISONS = new Map<string, Operator>([
  ["In", "in"],
  ["Equal", "=="],
  ["Equals", "=="],
  ["MultiLineEqual", "=="],
  ["ListEqual", "=="],
  ["TupleEqual", "=="],
  ["SequenceEqual", "=="],
  ["SetEqual", "=="],
  ["DictEqual", "=="],
  ["CountEqual", "=="],
  ["Is", "=="],
  ["Less", "<"],
  ["LessEqual", "<="],
  ["Greater", ">"],
  ["GreaterEqual", ">="],
]);

/** The rest of unittest's assertions, with `assert` and `Not` left out. */
const UNTRANSLATED = new Set([
  "IsInstance",
  "IsSubclass",
  "HasAttr",
  "AlmostEqual",
  "Raises",
  "RaisesRegex",
  "Warns",
  "WarnsRegex",
  "Logs",
  "NoLogs",
]);

const PRESENCE = ["exists", "is_file", "is_dir", "isfile", "isdir"];

export function assertion(line: number, test: Expression, scope: Scope): Expression {
  scope.assertionLines.add(line);
  const isPresence = test.kind === "call" && PRESENCE.includes(calledName(test.callee));
  return {
    kind: "assert",
    line,
    test: isPresence ? intrinsic(line, "$presence", literal(line), test) : test,
  };
}

/** What a method such as `assertIn` claims, when the name is given without `assert` and `Not`. */
function claimOf(kind: string, { line, args, named }: Call): Expression | undefined {
  const values = [...args.map(withoutSpread), ...Object.values(named ?? {})];
  const unclear = computed(line, "an unusual assertion", values);
  const isPlain = args.every((each) => each.kind !== "spread");
  const [first = unclear, second = unclear] = isPlain ? args : [];
  const operator = COMPARISONS.get(kind);
  if (operator) return binary(first, operator, second);
  if (kind === "True") return first;
  if (kind === "False") return negation(first);
  if (kind === "IsNone") return binary(first, "==", literal(null));
  if (kind === "Regex") return binary(first, "matches", intrinsic(line, "$regex", second));
  return UNTRANSLATED.has(kind) ? unclear : undefined;
}

/** The call, or the assertion that it makes. `written` is its callee as in the source. */
export function asAssertion(made: Call, written: string, scope: Scope): Expression {
  const method = calledName(made.callee);
  if (/^(?:self|pytest)\.fail$/.test(written)) return assertion(made.line, literal(false), scope);
  if (/^pytest\.(?:raises|warns)$/.test(written))
    return assertion(made.line, unknown("an exception"), scope);
  if (!/^_?assert/.test(method)) return made;
  const claim = claimOf(method.replace(/^assert|Not/g, ""), made);
  if (claim) return assertion(made.line, method.includes("Not") ? negation(claim) : claim, scope);
  // A helper holds its own assertions. A call that cannot be followed, such as a mock's, is one.
  const test = unknown(`a call of ${method}`, made.args.map(withoutSpread));
  return {
    kind: "choice",
    test: intrinsic(made.line, "$isFollowed", made.callee),
    then: made,
    otherwise: { kind: "assert", line: made.line, test },
  };
}
