/** Lowers `import` and `export { ... }` to bindings. */
import type * as t from "@babel/types";
import { declare, member, variable } from "../nodes.js";
import type { Expression, Statement } from "../program.js";
import type { Lowering } from "./lower.js";

const ASSERT_MODULE = /^(node:)?assert(\/strict)?$/;
export const RUNNER_MODULE = /^(node:test|bun:test|vitest|@jest\/globals)$/;

const nameOf = (node: t.Identifier | t.StringLiteral): string =>
  node.type === "Identifier" ? node.name : node.value;

export function imports(node: t.ImportDeclaration, lower: Lowering): Statement[] {
  if (node.importKind === "type") return [];
  const module: Expression = { kind: "module", name: node.source.value };
  if (node.specifiers.length === 0) return [module];
  const isAssert = ASSERT_MODULE.test(node.source.value);
  return node.specifiers.map((each) => {
    const name = each.type === "ImportSpecifier" ? nameOf(each.imported) : undefined;
    if (isAssert || RUNNER_MODULE.test(node.source.value))
      lower.runnerNames.set(each.local.name, {
        name: name ?? (isAssert ? "assert" : "test"),
        isAssert,
      });
    const key = each.type === "ImportDefaultSpecifier" ? "default" : name;
    return declare(variable(each.local.name), key === undefined ? module : member(module, key));
  });
}

export function reExports(node: t.ExportNamedDeclaration): Statement[] {
  return node.specifiers.flatMap((each) => {
    if (each.type !== "ExportSpecifier" || node.exportKind === "type") return [];
    const { name } = each.local;
    const value = node.source
      ? member({ kind: "module", name: node.source.value }, name)
      : variable(name);
    return declare(variable(nameOf(each.exported)), value);
  });
}
