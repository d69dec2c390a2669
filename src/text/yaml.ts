import {
  isAlias,
  isCollection,
  isPair,
  isScalar,
  parseDocument,
  type Alias,
  type Node,
  type Scalar,
} from "yaml";
import { LIMITS } from "./limits.js";
import { figure } from "./messages.js";
import type { Span } from "./span.js";

export interface YamlError extends Span {
  /** One of the yaml package's error codes, or LIMIT. */
  readonly code: string;
  readonly message: string;
}

export interface Yaml {
  readonly root: Node | null;
  readonly errors: readonly YamlError[];
  readonly aliases: ReadonlyMap<Alias, Node>;
}

const MAX_ALIASED_NODES = 100_000;
const TOO_DEEP = `nests deeper than the limit of ${LIMITS.nesting} levels`;

export const spanOfNode = (node: Node): Span => ({
  start: node.range?.[0] ?? 0,
  end: node.range?.[1] ?? 0,
});

/** With the `failsafe` schema every scalar is the text that was typed. Offsets are into `text`. */
export function parseYaml(text: string, schema: "core" | "failsafe"): Yaml {
  const aliases = new Map<Alias, Node>();
  const limit = (start: number, message: string): Yaml => ({
    root: null,
    aliases,
    errors: [{ code: "LIMIT", message, start, end: start }],
  });
  let parsed;
  try {
    parsed = parseDocument(text, { schema, prettyErrors: false, uniqueKeys: false });
  } catch (error) {
    if (error instanceof RangeError) return limit(0, TOO_DEEP);
    throw error;
  }
  const exhausted = parsed.errors.find((error) => error.code === "RESOURCE_EXHAUSTION");
  if (exhausted) return limit(exhausted.pos[0], TOO_DEEP);
  const errors: YamlError[] = parsed.errors.map(({ code, message, pos }) => ({
    code,
    message,
    start: Math.min(pos[0], text.length),
    end: Math.min(pos[1], text.length),
  }));
  const root = parsed.contents;
  const problem = root && inspect(root, aliases);
  if (problem?.code === "LIMIT") return limit(problem.start, problem.message);
  if (problem) errors.push(problem);
  return { root, aliases, errors: errors.sort((a, b) => a.start - b.start) };
}

const NO_CHILDREN: readonly Node[] = [];

function childrenOf(node: Node): readonly Node[] {
  if (!isCollection(node)) return NO_CHILDREN;
  const children: unknown[] = [];
  (node.items as unknown[]).forEach((item) =>
    isPair(item) ? children.push(item.key, item.value) : children.push(item),
  );
  return children.filter(Boolean) as Node[];
}

const errorAt = (node: Node, code: string, message: string): YamlError => ({
  code,
  message,
  ...spanOfNode(node),
});

/** Resolves aliases, and finds repeated keys, cycles, bombs and deep nesting, without expanding anything. */
function inspect(root: Node, aliases: Map<Alias, Node>): YamlError | undefined {
  const anchors = new Map<string, Node>();
  const closed = new Map<Node, { size: number; height: number }>();
  const stack = [
    { node: root, children: undefined as readonly Node[] | undefined, next: 0, size: 1, height: 0 },
  ];
  let aliased = 0;
  let problem: YamlError | undefined;
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { node } = top;
    if (!top.children) {
      top.children = childrenOf(node);
      if (isAlias(node)) {
        const target = anchors.get(node.source);
        if (!target) problem ??= errorAt(node, "BAD_ALIAS", `*${node.source} names no anchor`);
        else if (!closed.has(target))
          return errorAt(
            node,
            "LIMIT",
            `has an alias cycle: *${node.source} is inside its own anchor`,
          );
        else {
          aliases.set(node, target);
          Object.assign(top, closed.get(target));
          if ((aliased += top.size) > MAX_ALIASED_NODES)
            return errorAt(
              node,
              "LIMIT",
              `has aliases that expand past the limit of ${figure(MAX_ALIASED_NODES)} values`,
            );
        }
      } else if (node.anchor) anchors.set(node.anchor, node);
      const repeated = repeatedKey(node);
      if (repeated)
        problem ??= errorAt(
          repeated,
          "DUPLICATE_KEY",
          `the key \`${String(repeated.value)}\` is given twice`,
        );
      if (stack.length + top.height > LIMITS.nesting + 1) return errorAt(node, "LIMIT", TOO_DEEP);
    }
    let child = top.children[top.next++];
    // Most nodes are single values, which need only be counted.
    for (
      ;
      isScalar(child) && !child.anchor && stack.length <= LIMITS.nesting;
      child = top.children[top.next++]
    ) {
      top.size++;
      top.height ||= 1;
    }
    if (child) {
      stack.push({ node: child, children: undefined, next: 0, size: 1, height: 0 });
      continue;
    }
    stack.pop();
    if (!isAlias(node) && node.anchor) closed.set(node, { size: top.size, height: top.height });
    const parent = stack.at(-1);
    if (parent) {
      parent.size += top.size;
      parent.height = Math.max(parent.height, top.height + 1);
    }
  }
  return problem;
}

function repeatedKey(node: Node): Scalar | undefined {
  if (!isCollection(node)) return undefined;
  const seen = new Set<unknown>();
  for (const item of node.items as unknown[]) {
    if (!isPair(item) || !isScalar(item.key)) continue;
    if (seen.has(item.key.value)) return item.key;
    seen.add(item.key.value);
  }
  return undefined;
}
