import type { SyntaxNode } from "@lezer/common";
import { literal } from "../../nodes.js";
import type { Statement } from "../../program.js";
import { childrenOf } from "./parse.js";
import { bind, commaSeparated, declared, intrinsic, splitAt, type Scope } from "./tree.js";

export function imports(node: SyntaxNode, scope: Scope): Statement[] {
  const joined = (nodes: readonly SyntaxNode[] = []): string =>
    nodes.map(scope.source.text).join("");
  const nodes = childrenOf(node).filter((each) => !["from", "(", ")", "*"].includes(each.name));
  const [origin, names = []] = splitAt(nodes, "import");
  const from = joined(origin);
  if (node.getChild("*")) return [intrinsic(scope.source.line(node), "$star", literal(from))];
  return commaSeparated(names).map((run) => {
    const [path = "", alias] = splitAt(run, "as").map(joined);
    if (from !== "") {
      const value = intrinsic(scope.source.line(node), "$from", literal(from), literal(path));
      return bind(declared(scope, alias ?? path), value);
    }
    // `import a.b` binds `a`.
    const [top = path] = path.split(".");
    return bind(declared(scope, alias ?? top), { kind: "module", name: alias ? path : top });
  });
}
