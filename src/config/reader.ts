/** Walks the nodes of one YAML file for a shape, and collects what is wrong with them. */
import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  type Scalar,
  type YAMLMap,
} from "yaml";
import { quote } from "../text/messages.js";
import type { Location, Source } from "../text/source.js";
import { spanOfNode, type Yaml } from "../text/yaml.js";
import type { Shape } from "./shape.js";

export interface Problem {
  readonly at: Location;
  readonly message: string;
  readonly help?: string;
}

interface NamedPair {
  readonly name: string;
  readonly key: Node;
  readonly value: Node;
}

export class Reader {
  readonly problems: Problem[] = [];
  #last?: { readonly map: YAMLMap; readonly pairs: readonly NamedPair[] };

  constructor(
    readonly source: Source,
    readonly yaml: Yaml,
  ) {}

  at(node: Node): Location {
    const { start, end } = spanOfNode(node);
    const { length } = this.source.text.slice(start, end).trimEnd();
    return this.source.at({ start, end: start + length });
  }

  read<T>(shape: Shape<T>, node: Node, path: string): T | undefined {
    return shape.read(this.resolve(node), this, path);
  }

  resolve(node: Node): Node {
    return isAlias(node) ? (this.yaml.aliases.get(node) ?? node) : node;
  }

  fail(at: Node | Location, path: string, message: string, help?: string): undefined {
    this.problems.push({
      at: "range" in at ? this.at(at) : (at as Location),
      message: path
        ? `\`${path}\`: ${message}`
        : message.replace(/^./, (first) => first.toUpperCase()),
      help,
    });
    return undefined;
  }

  /** The pairs of a map, with those that `<<` merges in. A key with no value gets an empty one. */
  pairs(map: YAMLMap): readonly NamedPair[] {
    // Several shapes in a row look at the same map.
    if (this.#last?.map !== map) this.#last = { map, pairs: this.#pairsOf(map) };
    return this.#last.pairs;
  }

  #pairsOf(map: YAMLMap): NamedPair[] {
    const own = (map.items as Pair<Node | null, Node | null>[]).map(({ key, value }) => ({
      name: isScalar(key) ? String(key.value ?? "") : key ? this.source.slice(spanOfNode(key)) : "",
      key: key ?? map,
      value: value ?? Object.assign((key ?? map).clone() as Node, { value: "", type: "PLAIN" }),
    }));
    if (!own.some(({ name }) => name === "<<")) return own;
    const merged = own.flatMap(({ name, value }) => {
      const target = name === "<<" ? this.resolve(value) : undefined;
      const maps = isSeq(target)
        ? target.items.map((item) => this.resolve(item as Node))
        : [target];
      return maps.every((each) => isMap(each))
        ? maps.map((each) => ({ value, pairs: this.pairs(each) }))
        : [];
    });
    const [first] = merged;
    if (!first) return own;
    const all = [
      ...own.filter((pair) => pair.value !== first.value),
      ...merged.flatMap((each) => each.pairs),
    ];
    return all.filter(
      (pair, index) => all.findIndex((other) => other.name === pair.name) === index,
    );
  }
}

export const isPlain = (node: Node): node is Scalar => isScalar(node) && node.type === "PLAIN";

export const isNull = (node: Node): boolean =>
  isPlain(node) && /^(?:|~|null)$/.test(String(node.value ?? ""));

export function kindOf(node: Node): string {
  if (isMap(node)) return "a map";
  if (isSeq(node)) return "a list";
  return isNull(node) ? "nothing" : quote(String((node as Scalar).value), 40);
}
