/** The calls that belong to a test runner: tests, groups, hooks and assertions. */
import type * as t from "@babel/types";
import { literal, methodCall, negation, unknown, variable } from "../nodes.js";
import type { Expression } from "../program.js";
import { ASSERTS, MATCHERS } from "./assertions.js";
import type { Lowering } from "./lower.js";

/** One link of `test.skipIf(x).each(y)(...)`. */
interface Link {
  readonly name: string;
  args?: readonly t.Node[];
}

const TESTS = ["test", "it", "specify", "xit", "xtest", "fit"];
const GROUPS = ["describe", "suite", "context", "xdescribe", "fdescribe"];
const SETUPS = ["beforeAll", "beforeEach", "before"];
/** The modifiers with which a test is sure to run, and must pass. */
const PLAIN = ["only", "concurrent", "sequential", "serial", "each", "for"];
/** Calls that only set up the runner, and so can fail no test for a file's sake. */
const SETTINGS = ["jest.setTimeout", "vi.setConfig", "setDefaultTimeout", "test.todo", "it.todo"];
const NOT_RUN = "Its test is skipped, expected to fail, or runs only under a condition.";

function chainOf(node: t.Node): Link[] | undefined {
  if (node.type === "Identifier") return [{ name: node.name }];
  if (node.type === "ThisExpression") return [{ name: "this" }];
  if (node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier")
    return chainOf(node.object)?.concat({ name: node.property.name });
  if (node.type !== "CallExpression" && node.type !== "TaggedTemplateExpression") return undefined;
  const chain = chainOf(node.type === "CallExpression" ? node.callee : node.tag);
  const last = chain?.at(-1);
  if (!last || last.args) return undefined;
  last.args = node.type === "CallExpression" ? node.arguments : [node.quasi];
  return chain;
}

const isFunction = (node: t.Node): boolean =>
  node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression";

/** `{ skip: true }`, as node:test and vitest take it. */
const asksToSkip = (node: t.Node): boolean =>
  node.type === "ObjectExpression" &&
  node.properties.some(
    (each) =>
      each.type === "ObjectProperty" &&
      each.key.type === "Identifier" &&
      ["skip", "todo", "fails"].includes(each.key.name),
  );

/** The table of `test.each(table)` or `test.for(table)`. */
function casesOf(links: readonly Link[], lower: Lowering): Expression | undefined {
  const link = links.find(({ name }) => name === "each" || name === "for");
  if (!link?.args?.[0]) return undefined;
  const table = lower.expression(link.args[0]);
  if (link.name === "each") return table;
  // `for` hands over each row whole, as `each` does for `table.map((row) => [row])`.
  const row = variable("row");
  return methodCall(table, "map", {
    kind: "function",
    parameters: [{ target: row }],
    body: [{ kind: "return", value: { kind: "list", items: [row] } }],
  });
}

function test(
  chain: readonly Link[],
  args: readonly t.Node[],
  lower: Lowering,
): Expression | undefined {
  const [root, ...links] = chain;
  const [title, ...rest] = args;
  const run =
    rest.find(isFunction) ??
    rest.find((each) => each.type === "Identifier" || each.type === "CallExpression");
  if (!root || root.args || !title || !run) return undefined;
  const skips = lower.skips;
  const body = lower.expression(run);
  const kind = TESTS.includes(root.name) ? "test" : "group";
  const isSkipped =
    (kind === "test" && lower.skips > skips) ||
    root.name.startsWith("x") ||
    links.some(({ name }) => !PLAIN.includes(name)) ||
    rest.some(asksToSkip);
  const cases = casesOf(links, lower);
  return {
    kind,
    title: lower.expression(title),
    run: body,
    cases,
    skipped: isSkipped ? NOT_RUN : undefined,
  };
}

function expectation(
  chain: readonly Link[],
  args: readonly t.Node[],
  lower: Lowering,
): Expression | undefined {
  const subject = chain.find((link) => link.args);
  const name = chain.at(-1)?.name ?? "";
  if (!subject?.args?.[0] || subject === chain.at(-1)) return undefined;
  const actual = lower.expression(subject.args[0]);
  const expected = args.map((each) => lower.expression(each));
  const others = chain.slice(chain.indexOf(subject) + 1, -1);
  const matcher = others.some((link) => link.args || link.name === "rejects")
    ? undefined
    : MATCHERS.get(name);
  if (!matcher) return unknown(`the matcher ${name}`, actual, ...expected);
  const truth = matcher(actual, expected[0] ?? literal(undefined));
  return others.some((link) => link.name === "not") ? negation(truth) : truth;
}

function assertion(name: string, args: readonly t.Node[], lower: Lowering): Expression {
  const parts = args.map((each) => lower.expression(each));
  const [actual = literal(undefined), expected = literal(undefined)] = parts;
  return ASSERTS.get(name)?.(actual, expected) ?? unknown(`assert.${name}`, ...parts);
}

/** Whether `first` only holds the function that counts: `t.assert.ok`, `t.test` or `test.describe`. */
function isQualifier(first: Link, second: Link, args: readonly t.Node[]): boolean {
  if (first.args) return false;
  if (second.name === "test") return args.some(isFunction);
  if (second.name === "assert") return true;
  return first.name === "test" && [...GROUPS, ...SETUPS].includes(second.name);
}

/** Undefined for any other call. */
export function runnerCall(node: t.CallExpression, lower: Lowering): Expression | undefined {
  const [first, ...others] = chainOf(node.callee) ?? [];
  if (!first) return undefined;
  const args = node.arguments;
  const imported = lower.runnerNames.get(first.name);
  const chain =
    others[0] && isQualifier(first, others[0], args)
      ? others
      : [{ ...first, name: imported?.name ?? first.name }, ...others];
  const root = chain[0]?.name ?? "";
  const names = chain.map(({ name }) => name);

  if (SETTINGS.includes(names.join(".")) && args.length <= 1) return literal(undefined);
  if (["skip", "todo"].includes(names.at(-1) ?? "") && !args.some(isFunction)) lower.skips++;
  if (TESTS.includes(root) || GROUPS.includes(root)) return test(chain, args, lower);
  if (SETUPS.includes(root) && chain.length === 1 && args[0])
    return { kind: "setup", run: lower.expression(args[0]) };
  let truth: Expression | undefined;
  if (root === "expect") truth = expectation(chain, args, lower);
  else if (root === "assert" || imported?.isAssert)
    truth = assertion(chain.at(-1)?.name ?? "", args, lower);
  return truth && lower.assertion(node, truth);
}

/** chai's `expect(x).to.be.true`, which ends in no call. */
export function propertyAssertion(
  node: t.MemberExpression,
  lower: Lowering,
): Expression | undefined {
  const [root, ...links] = chainOf(node) ?? [];
  if (root?.name !== "expect" || !root.args?.[0]) return undefined;
  const actual = lower.expression(root.args[0]);
  const name = links.at(-1)?.name ?? "";
  const isPlain = links.every((link) => !link.args && link.name !== "not");
  if (isPlain && (name === "true" || name === "ok")) return lower.assertion(node, actual);
  if (isPlain && name === "false") return lower.assertion(node, negation(actual));
  return lower.assertion(node, unknown(`the matcher ${name}`, actual));
}
