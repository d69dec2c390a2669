/** Adds to a YAML file, and leaves its layout and comments as they are. */
import { isAlias, isMap, isSeq, type Node, type YAMLMap, type YAMLSeq } from "yaml";
import type { Source } from "../text/source.js";
import type { Edit } from "../text/view.js";
import { spanOfNode } from "../text/yaml.js";
import { isShared, mergesKey } from "./anchors.js";
import { lastIndentedComment, linesOfItems, textOfLine } from "./comments.js";
import { addToFlow, columnOf, insertion, pairOf, tightSpan, type Field } from "./edit.js";
import { definedKeys, isKeys, keyLines, listLines, type Keys } from "./print.js";

type Addition = readonly [key: string, value: unknown];

const columnOfNode = (source: Source, node: Node): number =>
  columnOf(source, spanOfNode(node).start);

const atColumn = (column: number, lines: readonly string[]): string =>
  lines.map((line) => (line === "" ? "\n" : `\n${" ".repeat(column)}${line}`)).join("");

/** Adds lines below the line of `offset`, and below the comments that are about it. */
function addBelow(source: Source, offset: number, column: number, lines: readonly string[]): Edit {
  const indented = lastIndentedComment(source, source.position(offset).line, column);
  let last = indented;
  // At the margin, a comment is rather about the next key.
  const level = `${" ".repeat(Math.max(1, column))}#`;
  while (textOfLine(source, last + 1).startsWith(level)) last++;
  // Directly above the new lines, those would seem to be about them.
  const gap = last > indented ? [""] : [];
  return insertion(source.line(last).end, atColumn(column, [...gap, ...lines]));
}

/** Puts lines into a block list, each lot before the item of that index and its comments. */
export function insertItems(
  source: Source,
  list: YAMLSeq,
  places: ReadonlyMap<number, readonly string[]>,
): Edit[] {
  const column = columnOfNode(source, list);
  const items = linesOfItems(source, list);
  return [...places].map(([index, lines]) => {
    const next = items[index];
    if (!next) return addBelow(source, tightSpan(source, list).end, column, lines);
    return insertion(source.line(next.top).start - 1, atColumn(column, lines));
  });
}

/** JSON, which suits a `{ }` map whether its file is YAML or JSON. */
function json(value: unknown): string {
  if (!isKeys(value)) return JSON.stringify(value);
  return `{ ${definedKeys(value).map(jsonPair).join(", ")} }`;
}

const jsonPair = ([key, value]: Addition): string => `"${key}": ${json(value)}`;

function addToValue(
  source: Source,
  map: YAMLMap,
  { key, value: node }: Field,
  value: unknown,
): Edit[] {
  // The caller finds, on reading back, that nothing was added.
  if (isAlias(node) || (node && isShared(source, node))) return [];
  if (isKeys(value) && isMap(node)) return addToMap(source, node, value);
  const span = tightSpan(source, node ?? key);
  if (Array.isArray(value) && isSeq(node)) {
    if (!node.flow)
      return [addBelow(source, span.end, columnOfNode(source, node), listLines(value))];
    const items = value.map((item) => JSON.stringify(item));
    return [addToFlow(source, node, items)];
  }
  if (map.flow || (node && span.end > span.start)) return [{ ...span, text: json(value) }];
  const lines = Array.isArray(value) ? listLines(value) : [json(value)];
  return [addBelow(source, spanOfNode(key).start, columnOfNode(source, key) + 2, lines)];
}

/** The edits to the keys that the map has, and the additions for which it has no key. */
function addToKeys(
  source: Source,
  map: YAMLMap | undefined,
  additions: Keys,
): { edits: Edit[]; rest: Addition[] } {
  const edits: Edit[] = [];
  const rest: Addition[] = [];
  for (const [key, value] of definedKeys(additions)) {
    if (Array.isArray(value) && value.length === 0) continue;
    const pair = map && pairOf(map, key);
    if (pair) edits.push(...addToValue(source, map, pair, value));
    // A key of its own would hide the one that `<<` brings.
    else if (!map || !mergesKey(source, map, key)) rest.push([key, value]);
  }
  return { edits, rest };
}

/** A list in `additions` goes on the end of its key's list, a map is added in the same way, and any other value replaces. */
export function addToMap(source: Source, map: YAMLMap, additions: Keys): Edit[] {
  if (isShared(source, map)) return [];
  const { edits, rest } = addToKeys(source, map, additions);
  if (rest.length === 0) return edits;
  if (map.flow) return [...edits, addToFlow(source, map, rest.map(jsonPair))];
  const lines = rest.flatMap(([key, value]) => keyLines(key, value));
  return [...edits, addBelow(source, tightSpan(source, map).end, columnOfNode(source, map), lines)];
}

/** As `addToMap`, for the top of a file, which may be empty. New keys go at its end, after a blank line. */
export function addToFile(source: Source, root: unknown, additions: Keys): Edit[] {
  const map = isMap(root) ? root : undefined;
  if (map?.flow) return addToMap(source, map, additions);
  const { edits, rest } = addToKeys(source, map, additions);
  if (rest.length === 0) return edits;
  const column = map ? columnOfNode(source, map) : 0;
  const keys = rest.map(([key, value]) => `${atColumn(column, keyLines(key, value))}\n`).join("");
  const end = /^\.\.\.\s*$/m.exec(source.text)?.index ?? source.text.length;
  if (end === 0) return [insertion(0, keys.trimStart())];
  return [...edits, insertion(end, source.text[end - 1] === "\n" ? keys : `\n${keys}`)];
}
