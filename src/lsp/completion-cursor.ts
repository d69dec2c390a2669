/** Where the cursor is in YAML that is half typed. */
import { isMap, isScalar, isSeq, type Scalar, type YAMLMap } from "yaml";
import type { Span } from "../text/span.js";
import { parseYaml, spanOfNode } from "../text/yaml.js";

export type Step = string | number;

export interface Cursor {
  /** The keys and indexes that lead to the word, or to its map if it is a key. */
  readonly path: readonly Step[];
  /** What a completion replaces. */
  readonly word: Span;
  /** A word that opens a line or an item may become either. */
  readonly mayBeKey: boolean;
  readonly mayBeValue: boolean;
  readonly hasColon: boolean;
  /** The other keys of the map that the word would be a key of. */
  readonly taken: readonly string[];
  /** The maps around the word, innermost first. */
  readonly maps: readonly YAMLMap[];
}

interface Found {
  readonly scalar: Scalar;
  readonly path: Step[];
  readonly maps: YAMLMap[];
  readonly isKey: boolean;
}

function find(node: unknown, offset: number, path: Step[], maps: YAMLMap[]): Found | undefined {
  if (isScalar(node)) {
    const { start, end } = spanOfNode(node);
    return start <= offset && offset < end ? { scalar: node, path, maps, isKey: false } : undefined;
  }
  if (isSeq(node))
    return node.items
      .map((item, index) => find(item, offset, [...path, index], maps))
      .find(Boolean);
  if (!isMap(node)) return undefined;
  const inside = [node, ...maps];
  for (const { key, value } of node.items) {
    const asKey = find(key, offset, path, inside);
    if (asKey) return { ...asKey, isKey: true };
    const asValue = find(value, offset, [...path, String(key)], inside);
    if (asValue) return asValue;
  }
  return undefined;
}

const scalarAt = (text: string, offset: number): Found | undefined =>
  find(parseYaml(text, "failsafe").root, offset, [], []);

/** Undefined in a comment, and in text that spans lines. */
export function cursorAt(text: string, offset: number): Cursor | undefined {
  const lineStart = text.slice(0, offset).lastIndexOf("\n") + 1;
  const lineEnd = offset + text.slice(offset).search(/\r?\n|$/);
  // A letter gives an empty place a node. Later lines are left out, or they would join the word.
  const found = scalarAt(`${text.slice(0, offset)}x${text.slice(offset, lineEnd)}`, offset);
  if (!found) return undefined;
  const { scalar, path, isKey } = found;
  const { start, end } = spanOfNode(scalar);
  if (start < lineStart) return undefined;
  const isOpenQuote =
    scalar.type !== "PLAIN" && (end - 2 < offset || text[end - 2] !== text[start]);
  const word = { start, end: isOpenQuote ? offset : end - 1 };
  const hasColon = isKey && /^ *:/.test(text.slice(word.end));
  const mayBeKey = isKey || /^[ -]*$/.test(text.slice(lineStart, start));

  // With the word made whole, the keys below it can be read too.
  const standIn = mayBeKey && !hasColon ? "x: " : "x";
  const whole = scalarAt(text.slice(0, start) + standIn + text.slice(word.end), start);
  const maps = whole?.maps ?? found.maps;
  const others = whole?.isKey ? maps[0]!.items.filter(({ key }) => key !== whole.scalar) : [];
  const taken = others.map(({ key }) => String(key));
  return { path, word, mayBeKey, mayBeValue: !isKey && taken.length === 0, hasColon, taken, maps };
}
