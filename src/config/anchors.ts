/** Keeps an edit from changing what a YAML alias stands for. */
import { isAlias, isMap, isScalar, isSeq, type Node, type YAMLMap } from "yaml";
import { groupBy } from "../text/groups.js";
import type { Source } from "../text/source.js";
import type { Span } from "../text/span.js";
import type { Edit } from "../text/view.js";
import { parseYaml, spanOfNode, type Yaml } from "../text/yaml.js";
import { nodesOf, pairOf, pairsOf, scalar } from "./edit.js";

type Aliases = Yaml["aliases"];

/** Each alias in the order of the file, with the value that it stands for. */
const aliasesOf = ({ text }: Source): Aliases =>
  /&\S/.test(text) ? parseYaml(text, "failsafe").aliases : new Map();

const holds = (span: Span, node: Node): boolean =>
  span.start <= spanOfNode(node).start && spanOfNode(node).start < span.end;

/** Whether an alias stands for this collection or one around it, so that a change to it would show there too. */
export function isShared(source: Source, node: Node): boolean {
  const { start, end } = spanOfNode(node);
  return [...aliasesOf(source).values()]
    .map(spanOfNode)
    .some((shared) => shared.start <= start && end <= shared.end);
}

/** Whether a map gets this key from another, through `<<`. */
export function mergesKey(source: Source, map: YAMLMap, key: string): boolean {
  if (!pairOf(map, "<<")) return false;
  const targets = new Map(
    [...aliasesOf(source)].map(([alias, value]) => [spanOfNode(alias).start, value]),
  );
  function has(node: Node | null | undefined): boolean {
    if (isAlias(node)) return has(targets.get(spanOfNode(node).start));
    if (isSeq(node)) return nodesOf(node).some(has);
    return isMap(node) && (pairOf(node, key) !== undefined || has(pairOf(node, "<<")?.value));
  }
  return has(map);
}

/** On one line, and with no alias, since the anchors that it named may go too. */
function spelledOut(node: Node | null | undefined, aliases: Aliases): string {
  const inner = (each: Node | null | undefined): string => spelledOut(each, aliases);
  if (isAlias(node)) return inner(aliases.get(node));
  if (isSeq(node)) return `[${nodesOf(node).map(inner).join(", ")}]`;
  if (isMap(node)) {
    const pairs = pairsOf(node).map(({ key, value }) => `${inner(key)}: ${inner(value)}`);
    return `{ ${pairs.join(", ")} }`;
  }
  if (!isScalar(node)) return "";
  const text = String(node.value);
  // Quotes would make text of a number, a flag or nothing.
  return node.type === "PLAIN" && /^[\w.~<]*$/.test(text) ? text : scalar(text, true, node.type);
}

/** Hands each anchor in the deleted text, with its value, to the first of its aliases that stays. */
export function handOnAnchors(source: Source, deleted: readonly Span[]): Edit[] {
  const aliases = aliasesOf(source);
  const isDeleted = (node: Node): boolean => deleted.some((span) => holds(span, node));
  const orphans = [...aliases].filter(([alias, value]) => isDeleted(value) && !isDeleted(alias));
  return groupBy(orphans, ([, value]) => value).map(([[heir, value], ...others]) => {
    // An anchor that nothing uses would be taken for a slip.
    const anchor = others.length > 0 ? `&${heir.source} ` : "";
    return { ...spanOfNode(heir), text: anchor + spelledOut(value, aliases) };
  });
}
